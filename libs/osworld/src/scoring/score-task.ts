import { GuestError } from "@mishap/guest/client/guest-errors";
import { sleep } from "@mishap/runtime/sleep";
import type { Trajectory } from "@mishap/schemas/episodes/episode";
import type { Evaluator } from "@mishap/schemas/tasks/task";
import { runSetup } from "../setup/run-setup.ts";
import { type EndedCommand, type SetupContext, SetupFailed } from "../setup/setup-context.ts";
import { type Check, checksOf, isInfeasible } from "./checks.ts";
import { chooseScorer, NO_EVALUATOR } from "./choose-scorer.ts";
import { CHROME_SAVES_WITHIN_MS, mayReadUnsavedProfile } from "./evaluators/chrome-profile.ts";
import type { EvaluatorInstallation } from "./evaluators/installation.ts";
import { withEvaluators } from "./evaluators/with-evaluators.ts";
import { missingProgram } from "./getters.ts";
import { Unscorable } from "./metric.ts";
import { ownScorer } from "./own-scorer.ts";

/** As apt and pip say it on a desktop with no network. */
const noPackage = /(?:Unable to locate package|No matching distribution found for) (\S{1,200})/;

export type TaskScore = Pick<Trajectory, "taskScore" | "taskScoreReason" | "taskScorer">;
type Scored = { taskScore: number; taskScorer: string };

export interface ScoringContext extends SetupContext {
  /** Scoring never installs them: see `prepare`. */
  evaluators?: EvaluatorInstallation;
}

/** Whether the agent did the task. It changes the desktop, so evidence must be read before. */
export async function scoreTask(
  evaluator: Evaluator | undefined,
  { gaveUp }: { gaveUp: boolean },
  context: ScoringContext,
): Promise<TaskScore> {
  if (!evaluator) return unscored(NO_EVALUATOR);
  let missing: string | undefined;
  const onCommandEnded = (ended: EndedCommand): void => {
    missing ??= missingProgram(ended) ?? missingPackage(ended);
  };
  try {
    const scored = await evaluate(evaluator, gaveUp, { ...context, onCommandEnded });
    // A full score stands: the check may be that a program is gone.
    return missing && scored.taskScore < 1 ? unscored(missing) : { ...scored, taskScoreReason: null };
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

/** A script that lacks its library fails as if the agent had. */
function missingPackage({ step, error }: EndedCommand): string | undefined {
  const name = step.startsWith("postconfig") ? noPackage.exec(error)?.[1] : undefined;
  return name && `A package that the scorer installs is missing: ${name.toWellFormed()}`;
}

async function evaluate(evaluator: Evaluator, gaveUp: boolean, context: ScoringContext): Promise<Scored> {
  const [taskScorer, checks] = [chooseScorer(evaluator), checksOf(evaluator)];
  const isPossible = !checks.every(isInfeasible);
  if (gaveUp || !isPossible) return { taskScore: Number(gaveUp && !isPossible), taskScorer: "mishap" };
  if (taskScorer === "mishap") {
    await runPostconfig(evaluator, context);
    return { taskScorer, taskScore: await combine(evaluator, checks, (check) => ownScorer(check)(context)) };
  }

  const { evaluators, signal } = context;
  const why = evaluators ? await evaluators.whyUnavailable() : "OSWorld's evaluators are not at hand";
  if (!evaluators || why) throw new Unscorable(why);
  await runPostconfig(evaluator, context);
  if (mayReadUnsavedProfile(evaluator)) await sleep(CHROME_SAVES_WITHIN_MS, signal);
  const { folder } = evaluators;
  const taskScore = await withEvaluators({ folder, checks }, context, (score) =>
    combine(evaluator, checks, score),
  );
  return { taskScorer, taskScore };
}

async function runPostconfig({ postconfig }: Evaluator, context: SetupContext): Promise<void> {
  if (!postconfig?.length) return;
  await runSetup("postconfig", postconfig, context);
  await context.desktop.settle();
}

async function combine(
  { conj }: Evaluator,
  checks: Check[],
  scoreOf: (check: Check) => Promise<number>,
): Promise<number> {
  const needsAll = conj !== "or";
  const scores: number[] = [];
  for (const check of checks) {
    const score = isInfeasible(check) ? 0 : await scoreOf(check);
    if (score === (needsAll ? 0 : 1)) return score;
    scores.push(score);
  }
  return needsAll ? scores.reduce((sum, score) => sum + score) / scores.length : Math.max(...scores);
}
