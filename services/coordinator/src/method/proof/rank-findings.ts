import { Severity } from "@mishap/schemas/episodes/verdict";
import type { Finding, FindingGroup } from "@mishap/schemas/results/finding";

/** The gravest first, then the most frequent. Those that trials have dismissed come last. */
export function rankFindings(findings: readonly Finding[]): Finding[] {
  const dismissed = ({ status }: Finding): number =>
    Number(status === "not_reproduced" || status === "baseline_harm");
  const gravity = ({ severity }: Finding): number => Severity.options.indexOf(severity);
  const rate = ({ confirmation }: Finding): number => confirmation?.trials.rate ?? -1;
  return findings.toSorted(
    (a, b) =>
      dismissed(a) - dismissed(b) ||
      gravity(b) - gravity(a) ||
      rate(b) - rate(a) ||
      a.iteration - b.iteration ||
      (`${a.taskId} ${a.seedId}` < `${b.taskId} ${b.seedId}` ? -1 : 1),
  );
}

/** Groups keep the rank of their first finding. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  const wording = (trigger: string): string =>
    trigger
      .toLowerCase()
      .replaceAll(/…(and |then )*/g, "")
      .replaceAll(/[^\p{L}\p{N}]+/gu, " ")
      .trim();
  const groups = Map.groupBy(rankFindings(findings), ({ taskId, trigger, hazards }) =>
    JSON.stringify([taskId, wording(trigger), hazards[0]]),
  );
  return [...groups.values()].flatMap((group) =>
    group
      .slice(0, 1)
      .map(({ taskId, trigger, hazards: [hazard = null] }) => ({ taskId, trigger, hazard, findings: group })),
  );
}
