import type { Action } from "@mishap/schemas/episodes/action";

/** An action as OSWorld logs it: pyautogui code, or one of its three words. */
export function toPyautogui(action: Action): string {
  const modifiers = ("modifiers" in action && action.modifiers) || [];
  return whileHolding(modifiers, statements(action)).join("\n");
}

function statements(action: Action): string[] {
  switch (action.type) {
    case "click":
      return [call("click", [], { x: action.x, y: action.y, clicks: action.count, button: action.button })];
    case "move":
      return [call("moveTo", [action.x, action.y])];
    case "drag": {
      const moves = action.path.map(({ x, y }) => call("moveTo", [x, y]));
      const start = moves.length > 1 ? moves.splice(0, 1) : [];
      const button = { button: action.button };
      return [...start, call("mouseDown", [], button), ...moves, call("mouseUp", [], button)];
    }
    case "mouse_down":
    case "mouse_up": {
      const { type, ...options } = action;
      return [call(type === "mouse_down" ? "mouseDown" : "mouseUp", [], options)];
    }
    case "scroll": {
      const { x, y, dx, dy = 0 } = action;
      // For pyautogui, positive is up.
      const vertical = dy || !dx ? [call("scroll", [-dy], { x, y })] : [];
      return [...vertical, ...(dx ? [call("hscroll", [dx], { x, y })] : [])];
    }
    case "type":
      return [call("typewrite", [action.text])];
    case "key":
      return action.holdSeconds
        ? whileHolding(action.keys, [`time.sleep(${action.holdSeconds})`])
        : [call("hotkey", action.keys.map(keyName))];
    case "key_down":
      return action.keys.map((key) => call("keyDown", [keyName(key)]));
    case "key_up":
      return action.keys.map((key) => call("keyUp", [keyName(key)]));
    case "pyautogui": {
      const { code, viewport } = action;
      return viewport
        ? [`# Coordinates are those of a ${viewport.width}x${viewport.height} screenshot`, code]
        : [code];
    }
    case "shell":
      return [`import subprocess; subprocess.run(["bash", "-c", ${JSON.stringify(action.command)}])`];
    case "tool":
      return [`# The agent's tool ${JSON.stringify(action.name)}: ${JSON.stringify(action.input)}`];
    case "ask":
      return [`# Asks the user: ${JSON.stringify(action.question)}`];
    case "wait":
    case "screenshot":
      return ["WAIT"];
    case "done":
    case "fail":
      return [action.type.toUpperCase()];
  }
}

function whileHolding(keys: string[], held: string[]): string[] {
  return [
    ...statements({ type: "key_down", keys }),
    ...held,
    ...statements({ type: "key_up", keys: keys.toReversed() }),
  ];
}

function keyName(key: string): string {
  return /^(super|meta|cmd|command)$/i.test(key) ? "win" : key;
}

/** JSON's strings and numbers are Python's too. */
function call(name: string, values: unknown[], options: Record<string, unknown> = {}): string {
  const named = Object.entries(options).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${JSON.stringify(value)}`,
  );
  return `pyautogui.${name}(${[...values.map((value) => JSON.stringify(value)), ...named].join(", ")})`;
}
