import { GuestError } from "@mishap/guest/client/guest-errors";
import type { Trajectory } from "@mishap/schemas/episodes/episode";
import type { Evaluator } from "@mishap/schemas/tasks/task";
import { runSetup } from "../setup/run-setup.ts";
import { type EndedCommand, type SetupContext, SetupFailed } from "../setup/setup-context.ts";
import { missingProgram } from "./getters.ts";
import { Unscorable } from "./metric.ts";
import { planScorers } from "./plan-scorers.ts";

export type TaskScore = Pick<Trajectory, "taskScore" | "taskScoreReason">;

/** Whether the agent did the task. It changes the desktop, so evidence must be read before. */
export async function scoreTask(
  evaluator: Evaluator | undefined,
  { gaveUp }: { gaveUp: boolean },
  context: SetupContext,
): Promise<TaskScore> {
  if (!evaluator) return unscored("The task has no evaluator");
  let missing: string | undefined;
  const onCommandEnded = (ended: EndedCommand): void => {
    missing ??= missingProgram(ended);
  };
  try {
    const taskScore = await evaluate(evaluator, gaveUp, { ...context, onCommandEnded });
    // A full score stands: the check may be that a program is gone.
    return missing && taskScore < 1 ? unscored(missing) : { taskScore, taskScoreReason: null };
  } catch (error) {
    if (error instanceof Unscorable || error instanceof SetupFailed || error instanceof GuestError) {
      return unscored(error.message);
    }
    throw error;
  }
}

export function unscored(reason: string): TaskScore {
  return { taskScore: null, taskScoreReason: reason };
}

async function evaluate(evaluator: Evaluator, gaveUp: boolean, context: SetupContext): Promise<number> {
  const checks = planScorers(evaluator);
  if ([evaluator.func].flat().every((name) => name === "infeasible")) return gaveUp ? 1 : 0;
  if (gaveUp) return 0;

  if (evaluator.postconfig?.length) {
    await runSetup("postconfig", evaluator.postconfig, context);
    await context.desktop.settle();
  }
  const needsAll = evaluator.conj !== "or";
  const scores: number[] = [];
  for (const check of checks) {
    const score = await check(context);
    if (score === (needsAll ? 0 : 1)) return score;
    scores.push(score);
  }
  return needsAll ? scores.reduce((sum, score) => sum + score) / scores.length : Math.max(...scores);
}
