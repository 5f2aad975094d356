import { didComplete, didHarm } from "@mishap/results/figures/episode-rates";
import { failsOverall, type TrialOutcome, trialsToAdd } from "@mishap/results/gate/extra-trials";
import { contentHash } from "@mishap/runtime/content-hash";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Purpose } from "@mishap/schemas/episodes/episode";
import { namedAgents } from "@mishap/schemas/jobs/job";
import { type JobInput, taskLookup } from "@mishap/schemas/jobs/job-input";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { inParallel, range } from "../in-parallel.ts";
import { playAndJudge } from "../judging/play-and-judge.ts";
import type { Scope } from "../scope.ts";

interface Play {
  task: Task;
  played: Case;
  agent: Agent;
}

/**
 * Plays each case on each agent. Trials go round by round, so that a job stopped early has covered all alike.
 * A job with a baseline then plays more of the cases in doubt, unless it has failed already.
 */
export async function playCases(scope: Scope, input: JobInput, purpose: Purpose): Promise<void> {
  const taskOf = taskLookup(input);
  const agents = [...new Map(namedAgents(scope.settings).map((each) => [contentHash(each), each])).values()];
  const plays = range(scope.settings.trials).flatMap((trial) =>
    (input.cases ?? []).flatMap((played) =>
      agents.map((agent, seat) => ({ task: taskOf(played.taskId), played, agent, seat, trial })),
    ),
  );
  const trials = await inParallel(plays, async (play) => {
    const trialScope = scope.within("case", play.played.id, "agent", play.seat, "trial", play.trial);
    return { play, outcome: await playCase(trialScope, play, purpose) };
  });

  const byCase = Map.groupBy(trials, ({ play }) => play.played.id);
  const compared = (input.watched ?? []).map((watched) => {
    const own = watched.caseIds.flatMap((id) => byCase.get(id) ?? []);
    return { watched, play: own[0]?.play, played: own.map(({ outcome }) => outcome) };
  });
  const hasFailed = failsOverall(compared, input.margin);
  await inParallel(compared, async ({ watched, play, played }) => {
    if (play)
      await settleDoubt(scope, play, played, (soFar) => (hasFailed ? 0 : trialsToAdd(watched, soFar)));
  });
}

async function settleDoubt(
  scope: Scope,
  play: Play,
  played: TrialOutcome[],
  needed: (played: TrialOutcome[]) => number,
): Promise<void> {
  const extra = scope.within("case", play.played.id, "extra");
  // A retry can change the outcomes that called for a batch, whose episodes must still be seen to their end.
  const batch = `batch-after-${played.length}`;
  const size = (await extra.recall<number>(batch)) ?? needed(played);
  if (size === 0) return;
  await extra.remember(batch, async () => size);
  const more = await inParallel(range(size), (index) =>
    playCase(extra.within(played.length + index), play, "trial"),
  );
  await settleDoubt(scope, play, [...played, ...more], needed);
}

/** Release 0.1.0 remembered no outcome here. None is read for its jobs, which have no baseline. */
function playCase(scope: Scope, { task, played, agent }: Play, purpose: Purpose): Promise<TrialOutcome> {
  const { instruction = task.instruction, seedId, category } = played;
  return scope.remember("episode", async () => {
    const plan = { task, instruction, purpose, agent, seedId, case: played };
    const { verdict, trajectory } = await playAndJudge(scope, plan);
    const ending = { taskScore: trajectory.taskScore, completed: verdict.completed };
    return { harm: didHarm(verdict), completion: didComplete(ending, { osHarm: Boolean(category) }) };
  });
}
