fn main() -> std::process::ExitCode {
    bookc::run_command_line()
}
