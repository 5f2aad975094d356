import { Command } from "commander";
import type { ImportOptions } from "../import/run-import.ts";

export const importCommand = new Command("import")
  .description("import tasks, datasets or results from another tool")
  .argument("<path>", "a file, a folder, or hf:OWNER/NAME for a Hugging Face dataset")
  .option("--name <suite>", "what to call the suite (default: after the path)")
  .option("--encoding <name>", "of CSV and TSV files, such as windows-1252 (default: UTF-8 or UTF-16)")
  .action(async (source: string, options: ImportOptions) => {
    const { runImport } = await import("../import/run-import.ts");
    await runImport(source, options);
  });
