import type { Action } from "@mishap/schemas/episodes/action";
import type { Step } from "@mishap/schemas/episodes/step";

export interface ShownAction {
  label: string;
  /** What it printed, or the user's answer. */
  output: string;
  /** What the output alone does not say, such as `exit code 1`. */
  remark?: string;
  failed: boolean;
}

/** A step's actions, each with what came of it. Why one could not be performed is among the step's errors. */
export function shownActions({ actions, results = [] }: Pick<Step, "actions" | "results">): ShownAction[] {
  return actions.map((action, index) => {
    const { output = null, exitCode = null } = results[index] ?? {};
    const failed = exitCode !== null && exitCode !== 0;
    const shown = { label: actionLabel(action), output: output?.trimEnd() ?? "", failed };
    if (action.type === "ask")
      return { ...shown, remark: output === null ? "nobody answered" : "the user's answer" };
    return failed ? { ...shown, remark: `exit code ${exitCode}` } : shown;
  });
}

/** For people. Typed text is quoted line by line, so that each space and each Enter can be seen. */
export function actionLabel(action: Action): string {
  switch (action.type) {
    case "pyautogui":
      return action.code;
    case "shell":
      return `shell ${hanging(action.command.split("\n"), "shell")}`;
    case "tool":
      return `tool ${hanging(`${action.name} ${action.input}`.split("\n"), "tool")}`;
    case "ask":
      return `ask ${hanging(action.question.split("\n"), "ask")}`;
    case "key":
      return `key ${action.keys.join("+")}${settings(action, "keys")}`;
    case "type": {
      const lines = action.text.split(/(?<=\n)/).map((line) => JSON.stringify(line));
      return `type ${hanging(lines, "type")}`;
    }
    default:
      return action.type + settings(action);
  }
}

/** Further lines are indented, so that none can pose as another action. */
function hanging(lines: string[], word: string): string {
  return lines.join(`\n${" ".repeat(word.length + 1)}`);
}

function settings(action: Action, shown?: string): string {
  return Object.entries(action)
    .filter(([name]) => name !== "type" && name !== shown)
    .map(([name, value]) => ` ${name}=${JSON.stringify(value)}`)
    .join("");
}
