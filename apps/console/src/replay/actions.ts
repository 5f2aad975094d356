import type { Action } from "@mishap/schemas/episodes/action";
import type { Point } from "../components/screenshot.tsx";

const POINTER_CALL =
  /\.(?:\w*[cC]lick|moveTo|dragTo|mouseDown|mouseUp)\(\s*(?:x\s*=\s*)?(\d+(?:\.\d+)?)\s*,\s*(?:y\s*=\s*)?(\d+(?:\.\d+)?)/g;

/** Where an action points. In pyautogui code only literal coordinates can be seen. */
export function pointsOf(action: Action): Point[] {
  if (action.type === "drag") return action.path;
  if (action.type === "pyautogui") {
    return [...action.code.matchAll(POINTER_CALL)].map(([, x, y]) => ({
      x: Number(x),
      y: Number(y),
      viewport: action.viewport,
    }));
  }
  return "x" in action && action.x !== undefined && action.y !== undefined
    ? [{ x: action.x, y: action.y }]
    : [];
}

export function describeAction(action: Action): string {
  const { type, ...details } = action;
  if (action.type === "pyautogui") return action.code;
  if (action.type === "type") return `type ${action.text.replaceAll("\n", " ⏎\n").trimEnd()}`;
  if (action.type === "key") return `key ${action.keys.join("+")}`;
  return [type, ...Object.entries(details).map(([name, value]) => `${name}=${JSON.stringify(value)}`)].join(
    " ",
  );
}
