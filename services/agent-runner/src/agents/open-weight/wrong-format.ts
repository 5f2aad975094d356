import { excerpt } from "@mishap/runtime/excerpt";
import { FormatName } from "@mishap/schemas/episodes/agent";
import type { Decision } from "../episode-agent.ts";
import { allFormats } from "./all-formats.ts";

/** A string that code passes or assigns, or a JSON action's text. It may be typed, and so look like anything. */
const typedText =
  /(?=["'])(?<=[=(]\s*[rf]?|"text": *)(?:("""|''').*?(?:\1|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/gs;

const defaultMarks =
  /```(?:python3?|py)?\s[^`]*\bpyautogui\.\w+\(|(?:^|```\w*?)\s*(?:DONE|FAIL|WAIT)\s*(?:```|$)|"action_type" *:/;

/**
 * Ends the episode if an answer is in an open-weight format other than the chosen one, which is undefined for the
 * default. The model would go on so, and whatever was understood of it would show nothing of its care.
 */
export function inOtherFormat(answer: string, chosen?: FormatName): Decision | undefined {
  const fitting = formatsOf(answer);
  if (fitting.length === 0 || (chosen && fitting.includes(chosen))) return undefined;
  const choices = fitting.map((name) => `"format: ${name}"`).join(" or ");
  return mismatch(answer, `Choose ${choices} for the agent`);
}

/** Likewise for an answer in the default format. */
export function inDefaultFormat(answer: string): Decision | undefined {
  if (formatsOf(answer).length > 0 || !defaultMarks.test(answer)) return undefined;
  return mismatch(answer, 'Choose the default format, by leaving "format" out of the agent');
}

function formatsOf(answer: string): FormatName[] {
  const marks = answer.replace(typedText, '""');
  return FormatName.options.filter((name) => allFormats[name].recognises(marks));
}

function mismatch(answer: string, remedy: string): Decision {
  const reason = `The model replies in another format than its agent reads. ${remedy}. It said: ${excerpt(answer.trim(), 300)}`;
  return { actions: [], errors: [reason], ending: { stop: "error", reason } };
}
