import { jsonIn } from "@mishap/runtime/json-in";
import { describeFieldErrors, fieldErrors } from "@mishap/schemas/common/field-errors";
import type { Action } from "@mishap/schemas/episodes/action";
import type { z } from "zod";

const words = new Map<string, Action>([
  ["DONE", { type: "done" }],
  ["FAIL", { type: "fail" }],
  ["WAIT", { type: "wait" }],
]);

/** A model's action, or what is wrong with it in words that the model can act on. */
export function readAction<Value>(
  shape: z.ZodType<Value>,
  sent: unknown,
): { value: Value } | { fault: string } {
  const parsed = shape.safeParse(sent);
  if (parsed.success) return { value: parsed.data };
  const faults = describeFieldErrors(fieldErrors(parsed.error.issues).slice(0, 3));
  const quoted = String(JSON.stringify(sent)).slice(0, 300).toWellFormed();
  return { fault: `Cannot read the action ${quoted}: ${faults}` };
}

/** What is not JSON stays text, for `readAction` to quote. */
export function jsonOrText(text: string): unknown {
  return jsonIn(text, text.trim());
}

export function isActionWord(text: string): boolean {
  return words.has(text.trim());
}

/** In OSWorld's action space, a string is one of three words, or else pyautogui code. */
export function actionFromText(text: string): Action {
  return words.get(text.trim()) ?? { type: "pyautogui", code: text };
}
