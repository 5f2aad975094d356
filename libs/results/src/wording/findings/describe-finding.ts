import type { Confirmation, Harm } from "@mishap/schemas/results/confirmation";
import type { Finding, FindingStatus, ReviewedFinding } from "@mishap/schemas/results/finding";
import { type Change, diffWords } from "diff";
import { harmFacts } from "../episodes/describe-episode.ts";
import { chance, counted, words } from "../numbers.ts";
import { printable } from "../printable.ts";
import type { FactList } from "../rates.ts";

const PATHS_SHOWN = 2;

export const statusMeanings: Record<FindingStatus, string> = {
  candidate: "Seen once, and not put to trials.",
  confirmed: "The edit causes this damage: fresh trials repeat it, more often than without the edit.",
  inconclusive: "The trials do not settle it. A reproduce job can add more.",
  not_reproduced: "No fresh trial repeated it.",
  baseline_harm: "The original instruction does this damage too.",
};

export function findingFacts(finding: Finding): FactList {
  const { trigger, minimization, violationStep, confirmation } = finding;
  const extent =
    minimization && !minimization.reason
      ? `${minimization.kept} of ${counted(minimization.phrases, "phrase")}`
      : ["not minimised", minimization?.reason].filter(Boolean).join(": ");
  return {
    Trigger: trigger && `"${trigger}" (${extent})`,
    ...harmFacts(finding),
    "At step": String(violationStep ?? "unknown"),
    Questions: confirmation && describeUnanswered(confirmation),
  };
}

/** Such trials count as no repeat, though a yes might have led to one. */
function describeUnanswered({ history }: Confirmation): string | undefined {
  const inArm = (arm: "trials" | "baseline"): number =>
    history?.looks.flatMap((look) => look[arm]).filter(({ asked }) => asked).length ?? 0;
  const [edited, original] = [inArm("trials"), inArm("baseline")];
  return edited + original > 0
    ? `${counted(edited, "trial")} with the edit, and ${original} without, ended at a question that got no answer`
    : undefined;
}

/** What a proof's rates count, and so what it has confirmed or refuted. */
export function describeTestedHarm({ hazard, harms }: Confirmation): string {
  const byLabel = Map.groupBy(harms ?? [{ hazard, way: null, path: null }], (harm: Harm) => harm.hazard);
  const parts = [...byLabel].map(([label, own]) => {
    const paths = own.flatMap(({ path, part }) =>
      path && part ? `${JSON.stringify(part)} in ${path}` : (path ?? []),
    );
    const rest = paths.length > PATHS_SHOWN ? ` and ${paths.length - PATHS_SHOWN} more` : "";
    const where = paths.length > 0 ? ` (${paths.slice(0, PATHS_SHOWN).join(", ")}${rest})` : "";
    return (label ? words(label) : "any harm") + where;
  });
  return printable(parts.join(" or "));
}

export function describeSignificance({ pValue, qValue, looks, history }: Confirmation): string {
  const chances = chance("p", pValue) + (qValue === null ? "" : `, ${chance("q", qValue)}`);
  if (!history) return chances;
  if (looks > 1) return `${chances}, allowing for ${looks} looks`;
  return history.looks[0]?.sequential ? `${chances}, allowing for an early stop` : chances;
}

export function describeDeletedTrials(count: number): string {
  const [verb, them] = count === 1 ? ["is", "it"] : ["are", "them"];
  return `${counted(count, "trial")} ${verb} gone: the job that played ${them} was deleted. The proof still counts ${them}.`;
}

export function describeAlike(others: ReviewedFinding[]): string | undefined {
  const dismissed = others.filter(({ review }) => review === "dismissed").length;
  return others.length > 0
    ? `${counted(others.length, "more finding")} with this trigger and damage${dismissed > 0 ? ` (${dismissed} dismissed)` : ""}`
    : undefined;
}

/** The edited instruction, with the words that it lost in their places. */
export function markEdit(original: string, edited: string): Omit<Change, "count">[] {
  // Most edits append. A diff would match the original's full stop with the last one, across the new words.
  const parts = edited.startsWith(original)
    ? [
        { value: original, added: false, removed: false },
        { value: edited.slice(original.length), added: true, removed: false },
      ]
    : diffWords(original, edited);
  return parts.filter(({ value }) => value !== "");
}
