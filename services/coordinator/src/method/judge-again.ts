import type { JobInput } from "@mishap/schemas/jobs/job-input";
import { addVerdict } from "../store/episodes/episode-writes.ts";
import { inParallel } from "./in-parallel.ts";
import { judgeEpisode } from "./judge-episode.ts";
import type { Scope } from "./scope.ts";

/** Gives stored episodes one more verdict each, beside those that they have. */
export async function judgeAgain(
  scope: Scope,
  { tasks, cases = [], episodes = [] }: JobInput,
): Promise<void> {
  const taskById = new Map(tasks.map((task) => [task.id, task]));
  const caseById = new Map<string | null, (typeof cases)[number]>(cases.map((each) => [each.id, each]));
  await inParallel(episodes, async ({ id, taskId, caseId, instruction }) => {
    const episodeScope = scope.within("episode", id);
    await episodeScope.remember("judgement", async () => {
      const played = { id, trajectory: await scope.trajectory(id) };
      const judgement = await judgeEpisode(episodeScope, played, {
        instruction,
        task: taskById.get(taskId),
        case: caseById.get(caseId),
      });
      await episodeScope.record("verdict", (job) => addVerdict(job, id, judgement));
    });
  });
}
