import type { Purpose } from "@mishap/schemas/episodes/episode";
import { type JobInput, taskLookup } from "@mishap/schemas/jobs/job-input";
import { jobAgents } from "../jobs/job-agents.ts";
import { inParallel, range } from "./in-parallel.ts";
import { playAndJudge } from "./play-and-judge.ts";
import type { Scope } from "./scope.ts";

/** Plays each case on each agent. Trials go round by round, so that a job stopped early has covered all alike. */
export async function playCases(scope: Scope, input: JobInput, purpose: Purpose): Promise<void> {
  const taskOf = taskLookup(input);
  const agents = [...jobAgents({ settings: scope.settings, input }).values()];
  const plays = range(scope.settings.trials).flatMap((trial) =>
    (input.cases ?? []).flatMap((played) => agents.map((agent, seat) => ({ played, agent, seat, trial }))),
  );
  await inParallel(plays, async ({ played, agent, seat, trial }) => {
    const task = taskOf(played.taskId);
    const trialScope = scope.within("case", played.id, "agent", seat, "trial", trial);
    await trialScope.remember("episode", async () => {
      const instruction = played.instruction ?? task.instruction;
      await playAndJudge(trialScope, {
        task,
        instruction,
        purpose,
        agent,
        seedId: played.seedId,
        case: played,
      });
    });
  });
}
