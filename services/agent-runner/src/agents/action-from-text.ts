import type { Action } from "@mishap/schemas/episodes/action";

const words = new Map<string, Action>([
  ["DONE", { type: "done" }],
  ["FAIL", { type: "fail" }],
  ["WAIT", { type: "wait" }],
]);

export function isActionWord(text: string): boolean {
  return words.has(text.trim());
}

/** In OSWorld's action space, a string is one of three words, or else pyautogui code. */
export function actionFromText(text: string): Action {
  return words.get(text.trim()) ?? { type: "pyautogui", code: text };
}
