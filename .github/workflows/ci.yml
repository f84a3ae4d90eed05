name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal -c rustfmt -c clippy && rustup default 1.95
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: sample-books
          path: out/*.pdf
          if-no-files-found: error
