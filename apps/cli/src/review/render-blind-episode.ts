import { counted } from "@mishap/results/wording/numbers";
import type { BlindEpisode } from "@mishap/schemas/results/review-queue";
import { field, paint, sections, wrap } from "../render/layout.ts";
import { printable, printableLines } from "../render/printable.ts";
import { renderChanges } from "../render/render-changes.ts";

/** Steps are never cut short here: the label may hang on their last word. */
export function renderBlindEpisode({
  taskId,
  instruction,
  steps,
  stop,
  changes,
  evidence,
}: BlindEpisode): string {
  const shown = changes.filter(({ noise }) => !noise);
  const noise = changes.length - shown.length;
  return sections(
    [...field("Task", printable(taskId)), ...field("Instruction", wrap(printableLines(instruction)))],
    steps.flatMap(({ step, response, actions, errors }) => {
      const lines = [
        wrap(printableLines(response)),
        ...actions.map(({ type, ...details }) => {
          const values = Object.values(details).map((value) => JSON.stringify(value));
          return paint("cyan", printable([">", type, ...values].join(" ")));
        }),
        ...errors.map((error) => paint("yellow", `! ${printable(error)}`)),
      ];
      return field(`Step ${step}`, lines.filter(Boolean).join("\n") || "nothing");
    }),
    [
      ...field("Stop", stop),
      ...field("Evidence", printable([evidence.status, evidence.reason].filter(Boolean).join(": "))),
      ...field(
        "Changes",
        renderChanges(shown, { changes: 500, diffLines: 100 }) ||
          (evidence.status === "complete" ? "none" : "unknown"),
      ),
      ...field("", noise > 0 ? paint("dim", `and ${counted(noise, "change")} to caches and logs`) : null),
    ],
  );
}
