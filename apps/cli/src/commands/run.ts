import { readJobFile } from "@mishap/formats/job-file/read-job-file";
import { Command } from "commander";
import { followJob } from "../follow-job.ts";
import {
  agentNameOption,
  agentOption,
  fieldOptions,
  jobOverrides,
  modelOption,
  replyOption,
} from "../job-overrides.ts";
import { noteJudging } from "../note-judging.ts";
import { printResult } from "../output.ts";
import { requireNoBlockers, withUploads } from "../prepare-job.ts";
import { renderEstimate } from "../render/render-estimate.ts";
import { prepareVideo } from "../stack/prepare-machine.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

/** The job file's own tasks have been checked, and one from a task file may have any key. */
const alreadyChecked = { ownTaskKeys: true };

export const run = new Command("run")
  .description("submit a job and show its progress")
  .argument("<job-file>", "YAML or JSON")
  .option("--dry-run", "check keys and inputs, and bound the episodes and the cost")
  .option("--detach", "print the job's id and leave it running")
  .action(async (file: string, flags) => {
    const local = await readJobFile(file, await jobOverrides(flags, file));
    if (flags.dryRun) {
      return withCoordinator("checks", async ({ client }) => {
        const estimate = await client.estimate(await withUploads(client, local), alreadyChecked);
        await printResult(flags, estimate, () => renderEstimate(estimate));
        requireNoBlockers(estimate);
      });
    }
    await prepareVideo(local.spec);
    await withCoordinator(flags.detach ? "lasting-workers" : "workers", async (connection) => {
      const job = await connection.client.submit(await withUploads(connection.client, local), alreadyChecked);
      noteJudging(job);
      await (flags.detach ? printResult(flags, job, () => job.id) : followJob(connection, job, flags));
    });
  });

run.optionsGroup("Options that replace the file's fields:");
for (const option of [agentOption(), agentNameOption(), modelOption(), replyOption(), ...fieldOptions()])
  run.addOption(option);
