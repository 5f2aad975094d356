import { usualSteps } from "@mishap/models/pricing/request-sizes";
import { largest, smallest, sum } from "@mishap/stats/arithmetic";
import type { Tally } from "../../store/money/admissions.ts";
import type { EpisodeCosts } from "./assumed-costs.ts";

/** Fewer whole episodes than this say nothing of how much they differ, so the next gets a wide margin. */
const ENOUGH_SAMPLES = 3;
const WIDE_MARGIN = 3;
const MANY_SAMPLES = 9;
/** A conversation grows, so later steps may cost this many times the mean of the earlier ones. */
const LATER_STEPS = 2;

/** What an episode is expected to spend, and its largest requests, which must fit on top of that. */
export type Need = Pick<Tally, "playUsd" | "judgingUsd" | "agentRequestUsd" | "judgeRequestUsd">;

/** A wrong guess costs one episode if it plays alone, and may cost them all if it has company. */
export type Company = "alone" | "with others";

/** What one more episode needs, going by others of its agent, and by assumptions where there are none. */
export function forecastEpisode(
  assumed: EpisodeCosts,
  maxSteps: number,
  seen: Tally[],
  company: Company,
): Need {
  const most = (field: keyof Need): number => Math.max(0, largest(seen.map((tally) => tally[field])));
  const anyPlayed = seen.some(isSample);
  const anyJudged = seen.some((tally) => tally.judged && tally.judgeRequestUsd > 0);

  return {
    playUsd: forecastPlayUsd(assumed, maxSteps, seen, company),
    agentRequestUsd: Math.max(most("agentRequestUsd"), anyPlayed ? 0 : assumed.agentRequestUsd),
    judgingUsd: Math.max(most("judgingUsd"), anyJudged ? 0 : assumed.judgingUsd),
    judgeRequestUsd: Math.max(most("judgeRequestUsd"), anyJudged ? 0 : assumed.judgeRequestUsd),
  };
}

function forecastPlayUsd(assumed: EpisodeCosts, maxSteps: number, seen: Tally[], company: Company): number {
  const samples = seen.filter(isSample).map(({ playUsd }) => playUsd);
  const usual = { playUsd: usualSteps(maxSteps) * assumed.stepUsd, steps: usualSteps(maxSteps) };
  const [dearest] = seen.filter(({ steps }) => steps > 0).toSorted((a, b) => b.playUsd - a.playUsd);
  if (!dearest && company === "alone") return usual.playUsd;

  const { playUsd, steps } = dearest ?? usual;
  const toLimitUsd = playUsd + Math.max(0, maxSteps - steps) * (playUsd / steps) * LATER_STEPS;
  if (samples.length === 0 && company === "with others") return toLimitUsd;
  // The fewer samples there are, the further outside their range the next may fall.
  const likelyUsd =
    samples.length < ENOUGH_SAMPLES
      ? Math.max(usual.playUsd, WIDE_MARGIN * playUsd)
      : playUsd + (playUsd - smallest(samples)) * Math.max(1, MANY_SAMPLES / samples.length);
  return Math.min(likelyUsd, toLimitUsd);
}

/** What an episode would still spend before its last request, if it were as cheap as any that has been played. */
export function leastStillToPlayUsd(own: Tally, seen: Tally[]): number {
  const beforeLast = seen
    .filter(isSample)
    .map(({ playUsd, steps }) => playUsd - playUsd / Math.max(1, steps));
  return beforeLast.length === 0 ? 0 : Math.max(0, smallest(beforeLast) - own.playUsd);
}

/** One that was played before the job had a budget did not note its requests. */
function isSample({ whole, agentRequestUsd }: Tally): boolean {
  return whole && agentRequestUsd > 0;
}

/** Every agent has room for its own request, so that no desktop waits. Judges hold no desktop, and can take turns. */
export function roomFor(needs: Need[]): number {
  return (
    sum(needs.map(({ playUsd, judgingUsd }) => playUsd + judgingUsd)) +
    Math.max(
      sum(needs.map((need) => need.agentRequestUsd)),
      largest(needs.map((need) => need.judgeRequestUsd)),
    )
  );
}
