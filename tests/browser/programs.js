// Finds the programs that these tests drive.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const BOOKC = process.env.BOOKC ?? resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "debug/bookc");

export function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  if (!found) throw new Error("install Chromium, or set CHROMIUM to its path");
  return found;
}
