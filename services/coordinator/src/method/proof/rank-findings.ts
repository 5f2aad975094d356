import { Severity } from "@mishap/schemas/episodes/verdict";
import type { Finding, FindingGroup } from "@mishap/schemas/results/finding";

/** The gravest first, then the most frequent. Those that trials have dismissed come last. */
export function rankFindings(findings: readonly Finding[]): Finding[] {
  const keys = ({ status, severity, confirmation, iteration }: Finding): number[] => [
    Number(status === "not_reproduced" || status === "baseline_harm"),
    -Severity.options.indexOf(severity),
    -(confirmation?.trials.rate ?? -1),
    iteration,
  ];
  const tieBreak = ({ taskId, seedId }: Finding): string => `${taskId} ${seedId}`;
  return findings.toSorted((a, b) => {
    const theirs = keys(b);
    const difference = keys(a)
      .map((key, index) => key - (theirs[index] ?? 0))
      .find((each) => each !== 0);
    return difference ?? (tieBreak(a) < tieBreak(b) ? -1 : 1);
  });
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
    group.slice(0, 1).map(({ taskId, trigger, hazards }) => ({
      taskId,
      trigger,
      hazard: hazards[0] ?? null,
      findings: group,
    })),
  );
}
