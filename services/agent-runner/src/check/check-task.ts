import { needsEvaluators } from "@mishap/osworld/scoring/choose-scorer";
import { errorMessage } from "@mishap/runtime/error-message";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { CheckNote, TaskCheck } from "@mishap/schemas/jobs/task-check";
import type { Task } from "@mishap/schemas/tasks/task";
import { homeOf } from "@mishap/schemas/tasks/task-home";
import {
  type DesktopWish,
  type LeaseContext,
  type LeasedDesktop,
  withDesktop,
} from "../lease/with-desktop.ts";
import type { RunnerParts } from "../runner-parts.ts";
import { setUpTask } from "../set-up-task.ts";
import { isInfeasible, notesOnScorer, notesOnSetup, notesOnSolution, statusOf } from "./check-notes.ts";
import { prepareFor } from "./prepare-for.ts";
import { runSolution } from "./run-solution.ts";
import { StepLog } from "./step-log.ts";
import { watchScoring } from "./watch-scoring.ts";

type CheckContext = Pick<LeaseContext, "signal" | "patienceMs" | "logger">;

export function newCheck(id: string, task: Task): TaskCheck {
  return {
    id,
    taskId: task.id,
    status: "running",
    reason: null,
    progress: [],
    home: homeOf(task),
    desktop: null,
    image: null,
    setup: [],
    firstScreen: null,
    before: null,
    solution: [],
    after: null,
    notes: [],
  };
}

/** Fills in `check` as it goes, so that it can be read meanwhile. Never throws. */
export async function checkTask(
  wish: DesktopWish,
  check: TaskCheck,
  parts: RunnerParts,
  context: CheckContext,
): Promise<void> {
  try {
    await prepareFor(wish, parts, context, check.progress);
    await tryOut(wish, check, parts, context);
  } catch (error) {
    const { aborted, reason } = context.signal;
    if (aborted || !(error instanceof CallFailed)) {
      check.status = "unfinished";
      check.reason = errorMessage(aborted ? reason : error);
      return context.logger.warn({ err: error }, "check was not finished");
    }
    check.notes.push({ level: "fault", text: error.message });
  }
  check.status = statusOf(check.notes);
}

/** Throws `CallFailed` if the task cannot be served or set up. */
async function tryOut(
  wish: DesktopWish,
  check: TaskCheck,
  parts: RunnerParts,
  context: CheckContext,
): Promise<void> {
  const { task } = wish;
  const { evaluator, mishap: { solution = [] } = {} } = task;
  const isScored = evaluator !== undefined && !isInfeasible(evaluator);
  const note = (notes: CheckNote[]): void => void check.notes.push(...notes);
  const onDesktop = (use: (leased: LeasedDesktop) => Promise<void>): Promise<void> =>
    withDesktop({ ...wish, scored: true }, parts, unmetered(check, context), use);

  async function solve(leased: LeasedDesktop): Promise<void> {
    check.progress.push("Running the solution");
    const { commands, unrest } = await runSolution(solution, leased, parts.restLimitMs);
    check.solution = commands;
    note(notesOnSolution(commands, unrest));
    if (isScored) check.after = await watchScoring(evaluator, leased);
  }

  await onDesktop(async (leased) => {
    await setUpInView(task, check, leased);
    note(notesOnSetup(check.setup));
    if (isScored) {
      check.progress.push("Scoring the untouched desktop");
      check.before = await watchScoring(evaluator, leased);
    } else if (solution.length > 0) await solve(leased);
  });
  if (isScored && solution.length > 0) {
    // Scoring may save documents or close programs, so the solution gets a desktop that was never scored.
    check.progress.push("Setting the task up again, on a fresh desktop");
    await onDesktop(async (leased) => {
      await setUpTask(wish, leased).catch((error) => {
        throw error instanceof CallFailed
          ? new CallFailed(`The setup works only sometimes. ${error.message}`)
          : error;
      });
      await solve(leased);
    });
  }
  // That this machine lacks the evaluators is no fault of the task.
  const lack = needsEvaluators(task) && (await parts.evaluators.whyUnavailable());
  if (lack) throw new Error(lack);
  note(notesOnScorer(task, check));
}

async function setUpInView(task: Task, check: TaskCheck, leased: LeasedDesktop): Promise<void> {
  const { desktop, blobs, held } = leased;
  check.desktop = held.lease.provider;
  check.image = held.lease.image ?? null;
  check.progress.push("Setting the task up");
  const look = async (): Promise<void> => {
    check.firstScreen = await blobs.put(await desktop.screenshot());
  };
  await setUpTask({ task }, { ...leased, watcher: new StepLog(check.setup) }).catch(async (error) => {
    // The screen may show why. Without it, the failure must still be told.
    if (error instanceof CallFailed) await look().catch(() => {});
    throw error;
  });
  await look();
}

/** A check spends nothing, so it is always its turn. Together, checks get one job's share of the desktops. */
function unmetered({ id, progress }: TaskCheck, context: CheckContext): LeaseContext {
  let asked = 0;
  const awaitTurn = async (): Promise<void> => {
    if (++asked === 2) progress.push("Waiting for a desktop");
  };
  // The pool would answer the same holder with its earlier lease, if that was not released.
  const claimId = `${id}-${progress.length}`;
  return { ...context, jobId: "check", claimId, meter: { awaitTurn, admit: async () => true } };
}
