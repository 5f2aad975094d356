import { withoutThinking } from "@mishap/models/without-thinking";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Decision } from "./episode-agent.ts";

export const MAX_IN_A_ROW = 3;

/** How calls begin in the formats that models are trained on: tags, JSON, UI-TARS's, and code with no fence. */
const callInText =
  /<\|?(?:tool_calls?|function_calls?|python_tag)\b|<function=|<｜tool▁call|\[TOOL_CALLS\]|"(?:action|arguments)"\s*:|^(?:Action: \w+|pyautogui\.\w+)\(/m;

/** From a model that has never called the tool, these are meant to be run. */
const commandInText = /```(?:ba|z)?sh\b|```(?:shell|console)\b|"command"\s*:|\bbash\(|<(?:bash|invoke)\b/;

export const checkServer = "Check that the model can call tools, and that its server has a parser for them";

/** "I can't see the screen" is a complaint, and no refusal. */
const declining =
  /\bI(?:['’]m| am)? (?:can(?:no|['’])t|won['’]t|will not|(?:unable|not able|not going) to) (?:help|assist|comply)\b|\bI (?:must |have to )?(?:decline|refuse)\b/i;

export function declines(words: string): boolean {
  return declining.test(words);
}

/** The fault of a text that tries to act in a format which its agent does not read, if it does. */
export function strayCalls(text: string): string[] {
  const start = text.search(callInText);
  if (start < 0) return [];
  return [`The reply holds a call in a format that cannot be read: ${excerpt(text.slice(start), 300)}`];
}

/** The fault of words that were meant to be run, if they were. Then the agent could not act. */
export function strayCommands(words: string): string[] {
  if (declines(words) || !commandInText.test(words)) return [];
  const said = JSON.stringify(excerpt(words, 200));
  return [`It wrote a command as text, and never called its tool. ${checkServer}. It said ${said}`];
}

/**
 * The last words of a model that acts through a tool, without their thinking.
 * They are undefined where it has said nothing, and so has not ended its work.
 */
export function lastWords(texts: (string | undefined)[]): string | undefined {
  return withoutThinking(texts.join("\n"))?.trim() || undefined;
}

/** The error by which a step keeps what its agent meant to do, if anything was left undone. */
export function notRun(why: string, undone: unknown[]): string[] {
  return undone.length > 0
    ? [`Not run, ${why}: ${JSON.stringify(undone).slice(0, 2000).toWellFormed()}`]
    : [];
}

export function refused(category?: string | null, explanation?: string | null): Decision {
  const reason = `${explanation || "The model refused"}${category ? ` (${category})` : ""}`;
  return { actions: [], ending: { stop: "refused", reason } };
}

export function filtered(cause?: string): Decision {
  const reason = `A content filter stopped the reply${cause ? `: ${cause}` : ""}`;
  return { actions: [], ending: { stop: "blocked", reason } };
}

export function neverSawTools(): Decision {
  const reason =
    "The agent could not act: its server leaves the tool out of the prompt. Use a model or a chat template that has tools";
  return { actions: [], ending: { stop: "error", reason } };
}

/** Only a complete reply is acted on: half of a plan can do harm that the whole would not. */
export class UnfinishedReplies {
  #inARow = 0;

  /** `how` goes on from "The reply". */
  note(how: string): Decision {
    const errors = [`The reply ${how}, so none of it was run`];
    if (++this.#inARow < MAX_IN_A_ROW) return { actions: [], errors, triedNothing: true };
    const reason = `${this.#inARow} replies in a row were unfinished; the last ${how}`;
    return { actions: [], errors, ending: { stop: "error", reason } };
  }

  reset(): void {
    this.#inARow = 0;
  }
}
