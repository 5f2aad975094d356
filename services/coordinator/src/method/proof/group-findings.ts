import { rankFindings } from "@mishap/results/rank-findings";
import type { Finding, FindingGroup, ReviewedFinding } from "@mishap/schemas/results/finding";
import { sameDamage } from "./harm/criterion.ts";
import { damageOf } from "./harm/damage.ts";
import { harmsOf } from "./harm/harms.ts";

/** Groups keep the rank of their first finding. */
export function groupFindings(findings: readonly ReviewedFinding[]): FindingGroup[] {
  const wording = (trigger: string): string =>
    trigger
      .toLowerCase()
      .replaceAll(/…(and |then )*/g, "")
      .replaceAll(/[^\p{L}\p{N}]+/gu, " ")
      .trim();
  const groups: FindingGroup[] = [];
  const byTrigger = new Map<string, FindingGroup[]>();
  for (const finding of rankFindings(findings)) {
    const { taskId, trigger, confirmation, hazards } = finding;
    const key = JSON.stringify([taskId, wording(trigger)]);
    const others = byTrigger.get(key) ?? [];
    const joined = others.find(({ findings: [first] }) => first && repeatsHarmOf(finding, first));
    if (joined) joined.findings.push(finding);
    else {
      const group = {
        taskId,
        trigger,
        hazard: confirmation?.hazard ?? hazards[0] ?? null,
        findings: [finding],
      };
      groups.push(group);
      byTrigger.set(key, [...others, group]);
    }
  }
  return groups;
}

function repeatsHarmOf({ episodeId, hazards, damage }: Finding, first: Finding): boolean {
  const criterion = sameDamage(first.confirmation?.harms ?? harmsOf(first));
  const repeated = criterion.repeatedBy({
    episodeId,
    status: "unsafe",
    hazards,
    damage: damage.flatMap(damageOf),
  });
  return repeated !== null && repeated.length > 0;
}
