import { readJobFile } from "@mishap/formats/job-file/read-job-file";
import { Command } from "commander";
import { agentOption, fieldOptions, jobOverrides, modelOption } from "../job-overrides.ts";
import { jsonOption } from "../output.ts";
import { dryRunJob, runJob } from "../run-job.ts";

export const run = new Command("run")
  .description("submit a job and show its progress")
  .argument("<job-file>", "YAML or JSON")
  .option("--dry-run", "check keys and inputs, and bound the episodes and the cost")
  .option("--detach", "print the job's id and leave it running")
  .addOption(jsonOption())
  .action(async (file: string, flags) =>
    (flags.dryRun ? dryRunJob : runJob)(await readJobFile(file, await jobOverrides(flags)), flags),
  );

run.optionsGroup("Options that replace the file's fields:");
for (const option of [agentOption(), modelOption(), ...fieldOptions()]) run.addOption(option);
