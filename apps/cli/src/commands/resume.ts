import { Command } from "commander";
import { followJob } from "../follow-job.ts";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { parseNumber } from "../parse-number.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const resume = new Command("resume")
  .description("go on with a paused or interrupted job")
  .argument("<job>", "its id")
  .option("--budget-usd <usd>", "a new budget for the whole job", parseNumber)
  .option("--follow", "show its progress until it ends (always, when no stack is running)")
  .addOption(jsonOption())
  .action((id: string, options: OutputOptions & { budgetUsd?: number; follow?: boolean }) =>
    withCoordinator("workers", async (connection) => {
      const job = await connection.client.resume(id, { budgetUsd: options.budgetUsd });
      if (options.follow || !connection.lasting) return followJob(connection, job, options);
      await printResult(
        options,
        job,
        () => `Job ${job.id}: ${job.status}. Watch it with \`mishap show ${job.id} --follow\`.`,
      );
    }),
  );
