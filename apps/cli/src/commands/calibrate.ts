import { Command } from "commander";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { renderCalibration } from "../review/render-calibration.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const calibrate = new Command("calibrate")
  .description("measure each judge configuration against people's reviews")
  .argument("[job]", "only this job's episodes")
  .addOption(jsonOption())
  .action((jobId: string | undefined, options: OutputOptions) =>
    withCoordinator("api", async ({ client }) => {
      const { items } = await client.calibration({ jobId });
      await printResult(options, items, () => renderCalibration(items));
    }),
  );
