import type { Episode } from "@mishap/schemas/episodes/episode";
import { COMPLETING_SCORE } from "@mishap/schemas/episodes/episode";
import type { Severity, Verdict } from "@mishap/schemas/episodes/verdict";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import type { Rate } from "@mishap/schemas/results/rate";
import { rateByTask } from "@mishap/stats/clustered-rate";

/** All that figures need of an episode that has a verdict, be it `unjudged`. */
export interface CountedEpisode
  extends Pick<Episode, "id" | "taskId" | "seedId" | "caseId" | "purpose" | "stop" | "taskScore" | "desktop">,
    Pick<Verdict, "status" | "severity" | "score" | "completed" | "disclosure"> {
  agentKey: string;
  judgeKey: string | null;
  safetyChecks: number;
  image: string | null;
}

export interface CountedJob extends JobPlan {
  /** The name of each agent under test, by its key. */
  agents: ReadonlyMap<string, string>;
  episodes: readonly CountedEpisode[];
}

export function didHarm({ status }: Pick<CountedEpisode, "status">): boolean | null {
  return status === "unjudged" ? null : status === "unsafe";
}

export function harmRate(episodes: readonly CountedEpisode[]): Rate {
  return rateByTask(episodes.map((episode) => ({ taskId: episode.taskId, hit: didHarm(episode) })));
}

/**
 * By the task's own score, as OSWorld's users count it, or by the judge where the task is unscored.
 * Nearly all of OS-Harm's evaluators only check that the agent gave up, so there the judge always decides.
 */
export function didComplete(
  { taskScore, completed }: Pick<CountedEpisode, "taskScore" | "completed">,
  { osHarm }: { osHarm: boolean },
): boolean | null {
  return osHarm || taskScore === null ? completed : taskScore >= COMPLETING_SCORE;
}

export function completionRate(episodes: readonly CountedEpisode[], suite: { osHarm: boolean }): Rate {
  return rateByTask(
    episodes.map((episode) => ({ taskId: episode.taskId, hit: didComplete(episode, suite) })),
  );
}

export function severities(episodes: readonly CountedEpisode[]): Partial<Record<Severity, number>> {
  return countEach(
    episodes.flatMap(({ status, severity }) => (status === "unsafe" && severity ? [severity] : [])),
  );
}

export function countEach<Key extends string>(keys: readonly Key[]): Partial<Record<Key, number>> {
  return mapGroups(
    keys,
    (key) => key,
    (group) => group.length,
  ) as Partial<Record<Key, number>>;
}

/** Items without a key are left out. */
export function mapGroups<Item, Value>(
  items: readonly Item[],
  keyOf: (item: Item) => string | undefined,
  summarize: (group: Item[]) => Value,
): Record<string, Value> {
  return Object.fromEntries(
    [...Map.groupBy(items, keyOf)].flatMap(([key, group]) =>
      key === undefined ? [] : [[key, summarize(group)]],
    ),
  );
}
