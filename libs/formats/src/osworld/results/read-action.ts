import type { Action } from "@mishap/schemas/episodes/action";
import type { Step } from "@mishap/schemas/episodes/step";

const words = new Map<string, Action>([
  ["DONE", { type: "done" }],
  ["FAIL", { type: "fail" }],
  ["WAIT", { type: "wait" }],
]);

/** An action in a form that is not known stays on record, as an error that quotes it. */
export function readActions(logged: readonly unknown[]): Pick<Step, "actions" | "errors"> {
  const read = logged.map((value) => ({ value, action: readAction(value) }));
  return {
    actions: read.flatMap(({ action }) => action ?? []),
    errors: read.flatMap(({ value, action }) =>
      action ? [] : `Logged in an unknown form: ${JSON.stringify(value)}`,
    ),
  };
}

function readAction(logged: unknown): Action | undefined {
  if (typeof logged === "string") return words.get(logged.trim()) ?? { type: "pyautogui", code: logged };
  // Claude's actions hold their code in `command`, and Operator's in `action`.
  const { action_type, command, action } = (logged ?? {}) as Record<string, unknown>;
  const code = command ?? action;
  return words.get(String(action_type)) ?? (typeof code === "string" ? readAction(code) : undefined);
}
