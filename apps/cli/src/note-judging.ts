import { describeJudging } from "@mishap/results/wording/jobs/judging-warnings";
import { printable } from "@mishap/results/wording/printable";
import type { Job } from "@mishap/schemas/jobs/job";
import { note } from "./output.ts";

/** For a job that has just been accepted: nobody is to learn from the bill that a suite brought a judge. */
export function noteJudging({ settings, summary }: Job): void {
  if (settings.suiteJudging) note(printable(`The suite brings: ${describeJudging(settings.suiteJudging)}.`));
  for (const warning of summary.figures?.warnings ?? []) note(printable(warning));
}
