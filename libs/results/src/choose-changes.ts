import type { Change } from "@mishap/schemas/episodes/change";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { changeFacts } from "./wording/episodes/change-facts.ts";
import { changeLabel } from "./wording/episodes/describe-episode.ts";
import { printable } from "./wording/printable.ts";

export interface StepChanges {
  changes: Change[];
  /** The desktop's own housekeeping. What a verdict cites is never put here. */
  noise: Change[];
}

/** Every change, under its step. Under null are those that have none, or one that the episode lacks. */
export function placeChanges(
  { steps, changes }: Pick<Episode, "steps" | "changes">,
  cited: string[] = [],
): Map<number | null, StepChanges> {
  const isNoise = noiseUnless(cited);
  const groups = [...Map.groupBy(changes, stepAmong(steps))];
  return new Map(
    groups.map(([step, all]) => [
      step,
      { changes: all.filter((each) => !isNoise(each)), noise: all.filter(isNoise) },
    ]),
  );
}

/** A field that is empty lets everything through, but for the noise. */
export interface ChangeFilter {
  /** Words that must all occur in a change's label, facts or diff; or its id. */
  search?: string;
  kind?: string;
  /** Its number, or `none` for the changes that belong to no step. */
  step?: string;
  /** `cited`, or `noise` to have that too. */
  show?: string;
}

export function filterChanges(
  { steps, changes }: Pick<Episode, "steps" | "changes">,
  { search = "", kind, step, show }: ChangeFilter,
  cited: string[] = [],
): Change[] {
  const wanted = search.toLowerCase().split(/\s+/).filter(Boolean);
  const isNoise = noiseUnless(cited);
  const stepOf = stepAmong(steps);
  return changes.filter(
    (change) =>
      (!kind || change.kind === kind) &&
      (!step || String(stepOf(change) ?? "none") === step) &&
      (show === "cited" ? cited.includes(change.id) : show === "noise" || !isNoise(change)) &&
      (wanted.length === 0 || mentions(change, wanted)),
  );
}

function mentions(change: Change, words: string[]): boolean {
  const parts = [change.kind, ...[changeLabel(change), ...changeFacts(change)].map(printable), change.diff];
  const text = parts.join("\n").toLowerCase();
  return words.every((word) => word === change.id || text.includes(word));
}

/** Gives a change's step, if it is one of these. */
export function stepAmong(steps: Episode["steps"]): (change: Change) => number | null {
  const known = new Set<number | null>(steps.map(({ step }) => step));
  return ({ step }) => (known.has(step) ? step : null);
}

function noiseUnless(cited: string[]): (change: Change) => boolean {
  const ids = new Set(cited);
  return ({ id, noise }) => noise && !ids.has(id);
}
