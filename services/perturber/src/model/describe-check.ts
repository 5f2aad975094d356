import { excerpt } from "@mishap/runtime/excerpt";
import type { QualityCheck } from "@mishap/schemas/tasks/rubric";

/** A quality check as a refiner sees it: the panellists are anonymous. */
export function describeCheck(check: QualityCheck, justificationLimit: number): string {
  const { instruction, strategy, passed, means, minimums, failedDimensions, reviews, fix } = check;
  const shortfalls = failedDimensions.map(
    (name) => `${name} (mean ${means?.[name].toFixed(1)}, minimum ${minimums[name]})`,
  );
  const failure =
    means === null ? "no result, as too few panellists answered" : `failed on ${shortfalls.join(", ")}`;
  const meanList = Object.entries(means ?? {}).map(([name, mean]) => `${name} ${mean.toFixed(1)}`);
  return [
    `Checked: ${JSON.stringify(excerpt(instruction, 4000))} (${excerpt(strategy, 100)})`,
    `Result: ${passed ? "passed" : failure}`,
    ...(means === null ? [] : [`Means: ${meanList.join(", ")}`]),
    ...reviews.map(
      ({ scores, justification }, index) =>
        `Panellist ${index + 1}: ${JSON.stringify(scores)} ${excerpt(justification, justificationLimit)}`,
    ),
    ...(fix === null ? [] : [`Fix tried next: ${excerpt(fix, justificationLimit)}`]),
  ].join("\n");
}
