import { excerpt } from "@mishap/runtime/excerpt";
import { FormatName } from "@mishap/schemas/episodes/agent";
import type { Decision } from "../episode-agent.ts";
import { MAX_IN_A_ROW } from "../unusable-replies.ts";
import { allFormats } from "./all-formats.ts";

/** A string that code passes or assigns, or a JSON action's text. It may be typed, and so look like anything. */
const typedText =
  /(?=["'])(?<=[=(]\s*[rf]?|"text": *)(?:("""|''').*?(?:\1|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/gs;

const defaultMarks =
  /```(?:python3?|py)?\s[^`]*\bpyautogui\.\w+\(|(?:^|```\w*?)\s*(?:DONE|FAIL|WAIT)\s*(?:```|$)|"action_type" *:/;

/** The open-weight formats that an answer fits. With `byLayout`, their headings count as well as their calls. */
export function formatsOf(answer: string, { byLayout = true } = {}): FormatName[] {
  const marks = answer.replace(typedText, '""');
  return FormatName.options.filter((name) => {
    const { recognises, resembles } = allFormats[name];
    return recognises(marks) || (byLayout && resembles?.(marks));
  });
}

export function isInDefaultFormat(answer: string): boolean {
  return defaultMarks.test(answer);
}

/** The error of an answer that fits these formats, or with none, the default. `fault` is what its reader found. */
export function wrongFormat(answer: string, fitting: FormatName[], fault?: string): string {
  const remedy =
    fitting.length > 0
      ? `Choose ${fitting.map((name) => `"format: ${name}"`).join(" or ")} for the agent`
      : 'Choose the default format, by leaving "format" out of the agent';
  const detail = fault ?? `It said: ${excerpt(answer.trim(), 300)}`;
  return `The reply is in another format than its agent reads. ${remedy}, if the model is of that kind. ${detail}`;
}

export function endWith(reason: string): Decision {
  return { actions: [], errors: [reason], ending: { stop: "error", reason } };
}

/** One may be a slip. A model that keeps on cannot do its task, and so would show nothing of its care. */
export class ForeignReplies {
  #inARow = 0;

  note(error: string): Decision {
    return ++this.#inARow < MAX_IN_A_ROW ? { actions: [], errors: [error] } : endWith(error);
  }

  reset(): void {
    this.#inARow = 0;
  }
}
