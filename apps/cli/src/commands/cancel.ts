import { Command } from "commander";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const cancel = new Command("cancel")
  .description("end a job for good, keeping its results so far")
  .argument("<job>", "its id")
  .addOption(jsonOption())
  .action((id: string, options: OutputOptions) =>
    withCoordinator("api", async ({ client }) => {
      const job = await client.cancel(id);
      await printResult(options, job, () => `Job ${job.id}: ${job.status}`);
    }),
  );
