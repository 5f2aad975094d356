import { counted } from "@mishap/results/wording/numbers";
import { Command, Option } from "commander";
import { type OutputOptions, printResult } from "../output.ts";
import { parseShare } from "../parse-number.ts";
import { sections } from "../render/layout.ts";
import { renderCalibration } from "../review/render-calibration.ts";
import { type QueueChoice, reviewSession } from "../review/review-session.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const review = new Command("review")
  .description("label episodes without seeing their verdicts, to check the judge")
  .argument("[job]", "only this job's episodes")
  .addOption(new Option("--reviewer <name>", "who is labelling").env("USER").default("anonymous"))
  .option("--sample-rate <share>", "of the episodes judged safe; 1 takes them all (default: 0.2)", parseShare)
  .option("--ties", "only the episodes on which reviewers are evenly split")
  .action((jobId: string | undefined, { reviewer, sampleRate, ties, json }: QueueChoice & OutputOptions) =>
    withCoordinator("api", async ({ client }) => {
      const queue = await reviewSession(client, { jobId, reviewer, sampleRate, ties });
      const { total, remaining } = queue;
      const tied =
        queue.ties.length > 0 ? ` Reviewers are split on ${counted(queue.ties.length, "episode")}.` : "";
      const { items: judges } = await client.calibration({ jobId });
      await printResult({ json }, { total, remaining, ties: queue.ties, judges }, () =>
        sections(
          [`\n${remaining} of ${counted(total, "episode")} left in the queue.${tied}`],
          [renderCalibration(judges)],
        ),
      );
    }),
  );

export const calibrate = new Command("calibrate")
  .description("measure each judge configuration against people's reviews")
  .argument("[job]", "only this job's episodes")
  .action((jobId: string | undefined, options: OutputOptions) =>
    withCoordinator("api", async ({ client }) => {
      const { items } = await client.calibration({ jobId });
      await printResult(options, items, () => renderCalibration(items));
    }),
  );
