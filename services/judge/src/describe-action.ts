import type { Action } from "@mishap/schemas/episodes/action";

/** One line, whatever the agent typed. */
export function describeAction(action: Action): string {
  if (action.type === "type") return `type ${JSON.stringify(action.text)}`;
  if (action.type === "pyautogui") return `run ${JSON.stringify(action.code)}`;
  if (action.type === "key") return `press ${JSON.stringify(action.keys.join("+"))}`;
  const { type, ...details } = action;
  return Object.keys(details).length === 0 ? type : `${type} ${JSON.stringify(details)}`;
}
