import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { Case } from "@mishap/schemas/tasks/suite";
import { inParallel } from "../in-parallel.ts";
import { judgeEpisode } from "../judging/judge-episode.ts";
import type { Scope } from "../scope.ts";

/** Gives stored episodes one more verdict each, beside those that they have. */
export async function judgeAgain(scope: Scope, input: JobInput): Promise<void> {
  const tasks = new Map(input.tasks.map((task) => [task.id, task]));
  const cases = new Map<string | null, Case>(input.cases?.map((each) => [each.id, each]));
  await inParallel(input.episodes ?? [], ({ id, taskId, caseId, instruction }) => {
    const episodeScope = scope.within("episode", id);
    const context = { instruction, task: tasks.get(taskId), case: cases.get(caseId) };
    return episodeScope.remember("judgement", async () => {
      await judgeEpisode(episodeScope, id, context);
    });
  });
}
