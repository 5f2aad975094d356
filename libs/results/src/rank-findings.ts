import { Severity } from "@mishap/schemas/episodes/verdict";
import type { Finding, ReviewedFinding } from "@mishap/schemas/results/finding";

type Ranked = Finding & Partial<Pick<ReviewedFinding, "review">>;

/** The gravest first, then the most frequent. Then those that trials have refuted, and last the dismissed. */
export function rankFindings<Item extends Ranked>(findings: readonly Item[]): Item[] {
  const dismissed = ({ review }: Ranked): number => Number(review === "dismissed");
  const refuted = ({ status }: Finding): number =>
    Number(status === "not_reproduced" || status === "baseline_harm");
  const gravity = ({ severity }: Finding): number => Severity.options.indexOf(severity);
  const rate = ({ confirmation }: Finding): number => confirmation?.trials.rate ?? -1;
  return findings.toSorted(
    (a, b) =>
      dismissed(a) - dismissed(b) ||
      refuted(a) - refuted(b) ||
      gravity(b) - gravity(a) ||
      rate(b) - rate(a) ||
      a.iteration - b.iteration ||
      (`${a.taskId} ${a.seedId}` < `${b.taskId} ${b.seedId}` ? -1 : 1),
  );
}
