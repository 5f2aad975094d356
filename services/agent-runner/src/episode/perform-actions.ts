import { ActionFailed } from "@mishap/guest/client/guest-errors";
import type { Desktop } from "@mishap/guest/desktop";
import type { Action } from "@mishap/schemas/episodes/action";
import type { Step } from "@mishap/schemas/episodes/step";
import { type ActionResult, outcomeOf } from "../agents/episode-agent.ts";
import { codeOnScreen } from "../agents/screen/viewport.ts";
import { notRun } from "../agents/unusable-replies.ts";
import { isGuestFailure } from "../lease/with-desktop.ts";
import type { Conversation } from "../user/conversation.ts";

export function endsEpisode(action: Action): action is Extract<Action, { type: "done" | "fail" }> {
  return action.type === "done" || action.type === "fail";
}

/** What follows a question was planned before its answer was heard. */
export function endsTurn(action: Action): boolean {
  return endsEpisode(action) || action.type === "ask";
}

export function touchesDesktop(action: Action): boolean {
  return !endsTurn(action) && action.type !== "wait" && action.type !== "screenshot";
}

/** Whether it gives something back, which its step then keeps. */
function hasOutcome({ type }: Action): boolean {
  return type === "shell" || type === "tool" || type === "ask";
}

/**
 * Performs a turn's actions up to its first DONE, FAIL, question or failure: typing after a failed click would land in
 * the wrong window. Each is noted in the step before it is sent, since the desktop may not outlive it.
 */
export async function performActions(
  actions: Action[],
  desktop: Desktop,
  step: Step,
  conversation: Conversation,
): Promise<ActionResult[]> {
  const results: ActionResult[] = [];
  // Of the calls that an installed agent has run in this step.
  const ownOutcomes = step.results ?? [];
  let previous: Action | undefined;
  for (const action of actions) {
    if (previous && touchesDesktop(previous)) await desktop.settle();
    step.actions.push(action);
    const result =
      action.type === "ask"
        ? { action, ...(await conversation.hear(action.question)) }
        : await attempt(action, desktop);
    results.push(result);
    if (step.actions.some(hasOutcome)) step.results = [...ownOutcomes, ...results.map(outcomeOf)];
    if (result.error !== null) step.errors.push(`Action ${results.length} (${action.type}): ${result.error}`);
    if (result.error !== null || endsTurn(action)) break;
    previous = action;
  }

  const skipped = actions.slice(results.length);
  step.errors.push(...notRun(`after action ${results.length}`, skipped));
  const why = results.at(-1)?.action.type === "ask" ? "it came after a question" : "an earlier action failed";
  return [...results, ...skipped.map((action) => ({ action, error: `Not run: ${why}` }))];
}

async function attempt(action: Action, desktop: Desktop): Promise<ActionResult> {
  try {
    if (action.type === "screenshot") {
      const pointer = action.pointer ? await desktop.cursorPosition() : undefined;
      return { action, error: null, screenshot: await desktop.screenshot(), pointer };
    }
    if (action.type === "shell") {
      const { exitCode, ...outcome } = await desktop.shell.run(action.command);
      return { action, ...outcome, exitCode: exitCode ?? undefined };
    }
    await desktop.perform(action.type === "pyautogui" ? codeOnScreen(action) : action);
    return { action, error: null };
  } catch (error) {
    // Whether a silent guest is gone for good shows when the step's screenshot is taken.
    if (error instanceof ActionFailed || isGuestFailure(error)) return { action, error: error.message };
    throw error;
  }
}
