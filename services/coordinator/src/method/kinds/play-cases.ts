import { contentHash } from "@mishap/runtime/content-hash";
import type { Purpose } from "@mishap/schemas/episodes/episode";
import { namedAgents } from "@mishap/schemas/jobs/job";
import { type JobInput, taskLookup } from "@mishap/schemas/jobs/job-input";
import { inParallel, range } from "../in-parallel.ts";
import { playAndJudge } from "../judging/play-and-judge.ts";
import type { Scope } from "../scope.ts";

/** Plays each case on each agent. Trials go round by round, so that a job stopped early has covered all alike. */
export async function playCases(scope: Scope, input: JobInput, purpose: Purpose): Promise<void> {
  const taskOf = taskLookup(input);
  const agents = [...new Map(namedAgents(scope.settings).map((each) => [contentHash(each), each])).values()];
  const plays = range(scope.settings.trials).flatMap((trial) =>
    (input.cases ?? []).flatMap((played) => agents.map((agent, seat) => ({ played, agent, seat, trial }))),
  );
  await inParallel(plays, ({ played, agent, seat, trial }) => {
    const task = taskOf(played.taskId);
    const { instruction = task.instruction, seedId } = played;
    const trialScope = scope.within("case", played.id, "agent", seat, "trial", trial);
    return trialScope.remember("episode", async () => {
      await playAndJudge(trialScope, { task, instruction, purpose, agent, seedId, case: played });
    });
  });
}
