import { Command } from "commander";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const pause = new Command("pause")
  .description("let a job start nothing new until it is resumed")
  .argument("<job>", "its id")
  .addOption(jsonOption())
  .action((id: string, options: OutputOptions) =>
    withCoordinator("api", async ({ client }) => {
      const job = await client.pause(id);
      await printResult(
        options,
        job,
        () => `Job ${job.id}: ${job.status}. Go on with \`mishap resume ${job.id}\`.`,
      );
    }),
  );
