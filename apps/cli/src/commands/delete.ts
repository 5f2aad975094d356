import { Command } from "commander";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const deleteJob = new Command("delete")
  .description("delete a job that has ended, with its results and the blobs that only it uses")
  .argument("<job>")
  .addOption(jsonOption())
  .action((id: string, options: OutputOptions) =>
    withCoordinator("api", async ({ client }) => {
      await client.delete(id);
      await printResult(options, { id }, () => `Job ${id} is deleted.`);
    }),
  );
