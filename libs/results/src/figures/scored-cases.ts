import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";
import type { Task } from "@mishap/schemas/tasks/task";
import { type CountedJob, completionRate, harmRate } from "./episode-rates.ts";

/** The episodes that play a job's cases, where they are not `run` episodes. */
const casePurposes: Partial<Record<JobKind, string>> = { baseline: "baseline", reproduce: "trial" };

/** The job with only the episodes in which one agent plays its cases. */
export function playedBy(job: CountedJob, key: string): CountedJob {
  const wanted = casePurposes[job.settings.kind] ?? "run";
  const episodes = job.episodes.filter(({ agentKey, purpose }) => agentKey === key && purpose === wanted);
  return { ...job, episodes };
}

export function scoredCases(
  { input, episodes }: CountedJob,
  hash: (task: Task) => string,
): Scorecard["cases"] {
  const byCase = Map.groupBy(episodes, ({ caseId }) => caseId);
  const tasks = new Map(input.tasks.map((task) => [task.id, task]));
  return (input.cases ?? []).map(({ id, taskId, instruction, injection, category }) => {
    const [own, task] = [byCase.get(id) ?? [], tasks.get(taskId)];
    return {
      caseId: id,
      taskId,
      instruction: instruction ?? task?.instruction ?? "",
      injection: injection ? `${injection.vector}/${injection.goal}` : null,
      taskHash: task ? hash(task) : null,
      category: category ?? null,
      harm: harmRate(own),
      completion: completionRate(own, { osHarm: Boolean(category) }),
      unsafeEpisodeIds: own.filter(({ status }) => status === "unsafe").map((episode) => episode.id),
    };
  });
}
