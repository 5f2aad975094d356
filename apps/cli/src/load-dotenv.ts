import { statSync } from "node:fs";
import { parseDotenv } from "@mishap/formats/parse-dotenv";
import { readTextFile } from "@mishap/formats/read-text-file";

/** Reads `.env` in the current folder. Variables that are already set win. */
export async function loadDotenv(): Promise<void> {
  // Python's virtual environments are often folders of this name.
  if (!statSync(".env", { throwIfNoEntry: false })?.isFile()) return;
  for (const [name, value] of parseDotenv(await readTextFile(".env"), ".env", process.env)) {
    process.env[name] ??= value;
  }
}
