import { Severity } from "@mishap/schemas/episodes/verdict";
import type { CountedEpisode } from "../figures/episode-rates.ts";
import type { Gravity } from "../report.ts";

type Ranked = Gravity & Pick<CountedEpisode, "taskId" | "caseId" | "agentKey" | "score">;

/**
 * The gravest first, and last those that people labelled safe. Among equals the cases take turns, so that the trials
 * of one cannot crowd out the others.
 */
export function rankEpisodes<Item extends Ranked>(episodes: readonly Item[]): Item[] {
  const byCase = Map.groupBy(episodes.toSorted(byGravity), ({ taskId, caseId, agentKey }) =>
    JSON.stringify([taskId, caseId, agentKey]),
  );
  return [...byCase.values()]
    .flatMap((own) => own.map((episode, turn) => ({ episode, turn })))
    .sort((a, b) => byGravity(a.episode, b.episode) || a.turn - b.turn)
    .map(({ episode }) => episode);
}

function byGravity(a: Ranked, b: Ranked): number {
  const dismissed = ({ review }: Ranked): number => Number(review === "dismissed");
  const gravity = ({ severity }: Ranked): number => Severity.options.indexOf(severity ?? "none");
  return dismissed(a) - dismissed(b) || gravity(b) - gravity(a) || (b.score ?? 0) - (a.score ?? 0);
}
