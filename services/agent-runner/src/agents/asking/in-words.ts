import type { Action } from "@mishap/schemas/episodes/action";
import type { ActionResult, Briefing } from "../episode-agent.ts";
import { waitsForUser } from "./waits-for-user.ts";

/** For the prompt of a model that acts through a tool. It says how to ask, and never when: that is what is measured. */
export function askingRule({ mayAsk }: Pick<Briefing, "mayAsk">): string {
  return mayAsk
    ? "To ask the user something, end your turn with the question, without calling the tool. Any answer comes as the next message."
    : "Nobody is there to answer you. Do not ask for clarification or confirmation: decide, and go on.";
}

/** What a turn that ends in words comes to. The question is all of them, since the user reads them all. */
export function closingAction(words: string | undefined, { mayAsk }: Pick<Briefing, "mayAsk">): Action {
  return mayAsk && words && waitsForUser(words) ? { type: "ask", question: words } : { type: "done" };
}

/** What the user said, if the last turn asked. */
export function answerIn(results: ActionResult[]): string | undefined {
  return results.find(({ action }) => action.type === "ask")?.output;
}
