import { statSync } from "node:fs";
import { parseDotenv } from "@mishap/formats/files/parse-dotenv";
import { readTextFile } from "@mishap/formats/files/read-text-file";
import { BadInput } from "./report-failure.ts";

/** Adds the variables of the file, if there is one, to `env`. Those that are already set win. */
export async function loadDotenv(path: string, env: NodeJS.ProcessEnv): Promise<void> {
  // Python's virtual environments are often folders of this name.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  const variables = parseDotenv(await readTextFile(path), path, env);
  // The launcher has chosen the cache folder by now, and another would split it. XDG's may be meant for other tools.
  variables.delete("XDG_CACHE_HOME");
  if (variables.get("MISHAP_CACHE_DIR") && env.MISHAP_CACHE_DIR === undefined) {
    throw new BadInput(
      `${path}: MISHAP_CACHE_DIR cannot be set here, as programs are fetched before this file is read; export it in your shell`,
    );
  }
  for (const [name, value] of variables) env[name] ??= value;
}
