import { Command, Option } from "commander";
import { followJob } from "../follow-job.ts";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { parseNumber } from "../parse-number.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const retry = new Command("retry")
  .description("try again what a job left unjudged, and nothing else")
  .argument("<job>", "its id")
  .option("--budget-usd <usd>", "a new budget for the whole job", parseNumber)
  .addOption(new Option("--follow", "show its progress until it ends (the default)").conflicts("detach"))
  .option("--detach", "leave it running")
  .addOption(jsonOption())
  .action((id: string, options: OutputOptions & { budgetUsd?: number; detach?: boolean }) =>
    withCoordinator(options.detach ? "lasting-workers" : "workers", async (connection) => {
      const { client } = connection;
      const before = await client.job(id);
      const { status, imported, worthRetrying, unjudgedCauses } = before;
      const isWhole = status === "succeeded" && !imported && !worthRetrying && unjudgedCauses?.length === 0;
      // So that a script can follow every run with a retry.
      if (isWhole) return printResult(options, before, () => `Job ${id} has nothing unjudged to try again.`);

      const job = await client.retry(id, { budgetUsd: options.budgetUsd });
      if (!options.detach) return followJob(connection, job, options);
      await printResult(
        options,
        job,
        () => `Job ${id}: ${job.status}. Watch it with \`mishap show ${id} --follow\`.`,
      );
    }),
  );
