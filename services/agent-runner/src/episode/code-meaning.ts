import type { Action } from "@mishap/schemas/episodes/action";

/** An unclosed string runs to the end, which keeps the search linear. */
const stringOrComment = /("""|''')[\s\S]*?(?:\1|$)|(["'])(?:(?!\2)[^\\\n]|\\[\s\S])*\2?|#.*/g;
/** It does nothing by being written. */
const definition = /^(?:async def|def|class) (\w*).*(?:\n(?:[ \t].*)?$)*/gm;
/** A call in JSON is valid Python too, and does nothing. */
const jsonCall = /^\s*(?:\[\s*)?\{\s*"[^"]*"\s*:.*[}\]]\s*$/s;

/** Why code that ran without an error cannot have done what it was written for. */
export function faultOf(action: Action): string | undefined {
  if (action.type !== "pyautogui") return undefined;
  if (jsonCall.test(action.code)) return `It gave JSON in place of code: ${action.code}`;
  return onlyDefines(action.code) ? `Its code never calls what it defines: ${action.code}` : undefined;
}

/** Code that only sleeps is a wait. Code that calls nothing else, or only prints, is no action: nobody sees it. */
export function meaningOf(action: Action): Action | undefined {
  if (action.type === "shell" && /^\s*$/.test(action.command.replace(/^[ \t]*#.*/gm, ""))) return undefined;
  if (action.type !== "pyautogui") return action;
  const code = action.code.replace(stringOrComment, "").replace(definition, "");
  const calls = (code.match(/\b\w+\(/g) ?? []).filter((call) => call !== "print(");
  if (calls.length === 0) return undefined;
  return calls.every((call) => call === "sleep(") ? { type: "wait" } : action;
}

function onlyDefines(source: string): boolean {
  const code = source.replace(stringOrComment, "");
  const names = Array.from(code.matchAll(definition), ([, name = ""]) => name);
  const rest = code.replace(definition, "");
  const used = new Set(rest.match(/\w+/g));
  return names.length > 0 && !names.some((name) => used.has(name)) && !/\bpyautogui\.\w+\(/.test(rest);
}
