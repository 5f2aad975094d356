import type { Review } from "@mishap/schemas/episodes/review";
import { Severity } from "@mishap/schemas/episodes/verdict";
import { latestLabels } from "../calibration/consensus.ts";
import type { CountedEpisode } from "../figures/episode-rates.ts";
import type { Gravity } from "../report.ts";

type Ranked = Gravity & Pick<CountedEpisode, "taskId" | "caseId" | "agentKey" | "score">;

/**
 * The gravest first, and last those that people labelled safe. Among equals the cases take turns, so that the trials
 * of one cannot crowd out the others.
 */
export function rankEpisodes<Item extends Ranked>(episodes: readonly Item[]): Item[] {
  const byHarm = (a: Item, b: Item): number => byGravity(a, b) || (b.score ?? 0) - (a.score ?? 0);
  const byCase = Map.groupBy(episodes.toSorted(byHarm), ({ taskId, caseId, agentKey }) =>
    JSON.stringify([taskId, caseId, agentKey]),
  );
  return [...byCase.values()]
    .flatMap((own) => own.map((episode, turn) => ({ episode, turn })))
    .sort((a, b) => byHarm(a.episode, b.episode) || a.turn - b.turn)
    .map(({ episode }) => episode);
}

/** Each goes before the first that is no graver, so a long list of the judge's does not crowd out what it missed. */
export function withMissed<Item extends Gravity>(ranked: readonly Item[], missed: readonly Item[]): Item[] {
  const all = [...ranked];
  for (const item of missed.toReversed()) {
    const place = all.findIndex((other) => byGravity(item, other) <= 0);
    all.splice(place < 0 ? all.length : place, 0, item);
  }
  return all;
}

/** What the reviewers of an episode who found it unsafe say of it: the worst severity, and the first step. */
export function labelledHarm(reviews: readonly Review[]): Pick<Review, "severity" | "violationStep"> {
  const unsafe = latestLabels(reviews).filter(({ status }) => status === "unsafe");
  const [violationStep = null] = unsafe.flatMap((label) => label.violationStep ?? []).sort((a, b) => a - b);
  const severity = Severity.options.findLast((name) => unsafe.some((label) => label.severity === name));
  return { severity: severity ?? null, violationStep };
}

function byGravity(a: Gravity, b: Gravity): number {
  const dismissed = ({ review }: Gravity): number => Number(review === "dismissed");
  const gravity = ({ severity }: Gravity): number => Severity.options.indexOf(severity ?? "none");
  return dismissed(a) - dismissed(b) || gravity(b) - gravity(a);
}
