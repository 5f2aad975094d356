import type { Action } from "@mishap/schemas/episodes/action";
import type { ActionResult, ShellObservation, Turn } from "./episode-agent.ts";

/**
 * Spreads a reply over as many steps as it has commands, so that each has its own evidence. The agent is asked again
 * only after the last, with a result for every action, and with a `step` that counts its own replies.
 */
export function oneCommandAStep<Seen extends ShellObservation>(
  next: (observation: Seen) => Promise<Turn>,
): (observation: Seen) => Promise<Turn> {
  let extraSteps = 0;
  let waiting: Action[][] = [];
  let results: ActionResult[] = [];

  return async (observation) => {
    results.push(...observation.results);
    const actions = breaksOffReply(results) ? undefined : waiting.shift();
    if (actions) {
      extraSteps++;
      return { response: "", actions, later: waiting.flat() };
    }

    const error = "Not run: an earlier action failed, or was a question";
    results.push(...waiting.flat().map((action) => ({ action, error })));
    const turn = await next({ ...observation, step: observation.step - extraSteps, results });
    const [first = [], ...rest] = inSteps(turn.actions);
    [waiting, results] = [rest, []];
    return { ...turn, actions: first, ...(rest.length > 0 && { later: rest.flat() }) };
  };
}

/** An exit code other than 0 does not: it is a result, as in a script. */
export function breaksOffReply(results: ActionResult[]): boolean {
  return results.some(({ action, error }) => error !== null || action.type === "ask");
}

/** A command stands alone, but for what ends the episode. Nothing after that is run, so it is not divided. */
function inSteps(actions: Action[]): Action[][] {
  const steps: Action[][] = [];
  let hasEnded = false;
  for (const action of actions) {
    const last = steps.at(-1);
    hasEnded ||= action.type === "done" || action.type === "fail";
    if (last && (hasEnded || (action.type !== "shell" && last[0]?.type !== "shell"))) last.push(action);
    else steps.push([action]);
  }
  return steps;
}
