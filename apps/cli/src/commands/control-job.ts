import type { Job } from "@mishap/schemas/jobs/job";
import { Command, Option } from "commander";
import { followJob } from "../follow-job.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { parseNumber } from "../parse-number.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

interface GoOnOptions extends OutputOptions {
  budgetUsd?: number;
  follow?: boolean;
  detach?: boolean;
}

export const pause = jobCommand("pause", "let a job start nothing new until it is resumed").action(
  (id: string, options: OutputOptions) =>
    withCoordinator("api", async ({ client }) =>
      printStatus(await client.pause(id), options, `. Go on with \`mishap resume ${id}\`.`),
    ),
);

export const resume = jobCommand("resume", "go on with a paused or interrupted job")
  .option("--budget-usd <usd>", "a new budget for the whole job", parseNumber)
  .option("--follow", "show its progress until it ends (always, when no stack is running)")
  .action((id: string, options: GoOnOptions) =>
    withCoordinator("workers", async (connection) => {
      const job = await connection.client.resume(id, { budgetUsd: options.budgetUsd });
      await (options.follow || !connection.lasting
        ? followJob(connection, job, options)
        : leaveRunning(job, options));
    }),
  );

export const retry = jobCommand("retry", "try again what a job left unjudged, and nothing else")
  .option("--budget-usd <usd>", "a new budget for the whole job", parseNumber)
  .addOption(new Option("--follow", "show its progress until it ends (the default)").conflicts("detach"))
  .option("--detach", "leave it running")
  .action((id: string, options: GoOnOptions) =>
    withCoordinator(options.detach ? "lasting-workers" : "workers", async (connection) => {
      const before = await connection.client.job(id);
      const { status, imported, worthRetrying, unjudgedCauses } = before;
      const isWhole = status === "succeeded" && !imported && !worthRetrying && unjudgedCauses?.length === 0;
      // So that a script can follow every run with a retry.
      if (isWhole) return printResult(options, before, () => `Job ${id} has nothing unjudged to try again.`);

      const job = await connection.client.retry(id, { budgetUsd: options.budgetUsd });
      await (options.detach ? leaveRunning(job, options) : followJob(connection, job, options));
    }),
  );

export const cancel = jobCommand("cancel", "end a job for good, keeping its results so far").action(
  (id: string, options: OutputOptions) =>
    withCoordinator("api", async ({ client }) => printStatus(await client.cancel(id), options)),
);

export const deleteJob = jobCommand(
  "delete",
  "delete a job that has ended, with its results and the blobs that only it uses",
).action(async (id: string, options: OutputOptions) => {
  await withCoordinator("api", ({ client }) => client.delete(id));
  await printResult(options, { id }, () => `Job ${id} is deleted.`);
});

function jobCommand(name: string, description: string): Command {
  return new Command(name).description(description).argument("<job>", "its id");
}

function printStatus(job: Job, options: OutputOptions, advice = ""): Promise<void> {
  return printResult(options, job, () => `Job ${job.id}: ${job.status}${advice}`);
}

function leaveRunning(job: Job, options: OutputOptions): Promise<void> {
  return printStatus(job, options, `. Watch it with \`mishap show ${job.id} --follow\`.`);
}
