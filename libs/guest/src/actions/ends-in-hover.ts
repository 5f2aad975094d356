import type { Action } from "@mishap/schemas/episodes/action";

/** Whether the last thing that an action does is to rest the pointer on something. */
export function endsInHover(action: Action): boolean {
  if (action.type !== "pyautogui") return action.type === "move";
  const calls = action.code.match(/\bpyautogui\.\w+/g);
  return calls?.at(-1)?.startsWith("pyautogui.move") ?? false;
}
