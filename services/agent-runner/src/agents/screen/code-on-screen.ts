import { readFileSync } from "node:fs";
import type { Action } from "@mishap/schemas/episodes/action";

type Code = Extract<Action, { type: "pyautogui" }>;

const library = readFileSync(new URL("run_in_viewport.py", import.meta.url), "utf8");

/** The same action in the real screen's pixels. The step keeps the code as the agent wrote it. */
export function codeOnScreen({ type, code, viewport }: Code): Code {
  if (!viewport) return { type, code };
  // A JSON string is a Python string too.
  const call = `run_in_viewport(${JSON.stringify(code)}, ${viewport.width}, ${viewport.height})`;
  return { type, code: `${library}\n${call}` };
}
