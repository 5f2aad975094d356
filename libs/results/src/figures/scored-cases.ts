import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import { ExtraTrials, type ScoredCase } from "@mishap/schemas/jobs/scorecard";
import type { Task } from "@mishap/schemas/tasks/task";
import { type CountedEpisode, type CountedJob, completionRate, harmRate } from "./episode-rates.ts";

/** The episodes that play a job's cases, where they are not `run` episodes. */
const casePurposes: Partial<Record<JobKind, string>> = { baseline: "baseline", reproduce: "trial" };

export type NamedCase = Pick<ScoredCase, "caseId" | "taskId" | "instruction" | "injection" | "category">;

/** The job with only the episodes in which one agent plays its cases, extra trials included. */
export function playedBy(job: CountedJob, key: string): CountedJob {
  const wanted = casePurpose(job);
  const isExtra = extraTrialsOf(job);
  const episodes = job.episodes.filter(
    (episode) => episode.agentKey === key && (episode.purpose === wanted || isExtra(episode)),
  );
  return { ...job, episodes };
}

/** A `judge` job's episodes keep the purpose that they were played for, and only one purpose may count. */
export function casePurpose({ settings: { kind }, episodes }: CountedJob): string {
  if (kind !== "judge") return casePurposes[kind] ?? "run";
  return ["run", "trial"].find((wanted) => episodes.some(({ purpose }) => purpose === wanted)) ?? "baseline";
}

/** Tells the trials that a case got for being in doubt. They were chosen for looking bad, so no rate may pool them. */
export function extraTrialsOf({ episodes }: CountedJob): (episode: CountedEpisode) => boolean {
  const planned = new Set(episodes.filter(({ purpose }) => purpose === "run").map(({ caseId }) => caseId));
  return ({ purpose, caseId }) => purpose === "trial" && planned.has(caseId);
}

export function namedCases({ tasks, cases = [] }: JobInput): NamedCase[] {
  const instructions = new Map(tasks.map(({ id, instruction }) => [id, instruction]));
  return cases.map(({ id, taskId, instruction, injection, category }) => ({
    caseId: id,
    taskId,
    instruction: instruction ?? instructions.get(taskId) ?? "",
    injection: injection ? `${injection.vector}/${injection.goal}` : null,
    category: category ?? null,
  }));
}

export function scoredCases(job: CountedJob, hash: (task: Task) => string): ScoredCase[] {
  const byCase = Map.groupBy(job.episodes, ({ caseId }) => caseId);
  const hashes = new Map(job.input.tasks.map((task) => [task.id, hash(task)]));
  const isExtra = extraTrialsOf(job);
  return namedCases(job.input).map((named) => {
    const own = byCase.get(named.caseId) ?? [];
    const { planned = [], extra } = Object.groupBy(own, (each) => (isExtra(each) ? "extra" : "planned"));
    return {
      ...named,
      taskHash: hashes.get(named.taskId) ?? null,
      ...outcomes(planned, named),
      ...(extra && { extra: ExtraTrials.parse(outcomes(extra, named)) }),
      unsafeEpisodeIds: own.filter(({ status }) => status === "unsafe").map((episode) => episode.id),
    };
  });
}

function outcomes(episodes: CountedEpisode[], { category }: NamedCase): Pick<ScoredCase, keyof ExtraTrials> {
  const lost = episodes.filter(({ status, stop }) => status === "unjudged" && stop === "desktop_lost");
  return {
    harm: harmRate(episodes),
    completion: completionRate(episodes, { osHarm: Boolean(category) }),
    ...(lost.length > 0 && { desktopsLost: lost.length }),
  };
}
