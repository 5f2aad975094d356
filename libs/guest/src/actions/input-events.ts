import type { Action } from "@mishap/schemas/episodes/action";
import { ActionFailed } from "../client/guest-errors.ts";
import type { Size } from "../client/stock-replies.ts";

/** What `input_driver` plays. */
export type InputEvent =
  | ["move", x: number, y: number]
  | ["glide", x: number, y: number]
  | ["button", button: number, down: boolean]
  | ["key", name: string, down: boolean]
  | ["text", text: string];

type InputAction = Exclude<
  Action,
  { type: "pyautogui" | "wait" | "screenshot" | "shell" | "tool" | "ask" | "done" | "fail" }
>;
type Position = { x?: number; y?: number };

const buttons = { left: 1, middle: 2, right: 3, back: 8, forward: 9 };
const wheel = { up: 4, down: 5, left: 6, right: 7 };
const maxWheelClicks = 1000;

/** Spells a typed action out as pointer and keyboard events. */
export function inputEvents(action: InputAction, screen: Size): InputEvent[] {
  const moveTo = (position: Position): InputEvent[] =>
    position.x === undefined && position.y === undefined ? [] : [["move", ...pixel(position, screen)]];
  const button = buttons[("button" in action && action.button) || "left"];

  switch (action.type) {
    case "move":
      return holding(action.modifiers, moveTo(action));
    case "click":
      return holding(action.modifiers, [...moveTo(action), ...clicks(button, action.count ?? 1)]);
    case "mouse_down":
    case "mouse_up":
      return [...moveTo(action), ["button", button, action.type === "mouse_down"]];
    case "drag": {
      const [start = {}, ...rest] = action.path.length > 1 ? action.path : [{}, ...action.path];
      const glides = rest.map((point): InputEvent => ["glide", ...pixel(point, screen)]);
      return holding(action.modifiers, [
        ...moveTo(start),
        ["button", button, true],
        ...glides,
        ["button", button, false],
      ]);
    }
    case "scroll": {
      const turns = [...turn(action.dy, wheel.up, wheel.down), ...turn(action.dx, wheel.left, wheel.right)];
      return holding(action.modifiers, [...moveTo(action), ...turns]);
    }
    case "type":
      return [["text", action.text]];
    case "key":
      return holding(action.keys, []);
    case "key_down":
      return press(action.keys);
    case "key_up":
      return release(action.keys);
  }
}

function pixel({ x, y }: Position, { width, height }: Size): [number, number] {
  if (x === undefined || y === undefined) throw new ActionFailed("A position needs both x and y");
  if (!(x >= 0 && x < width && y >= 0 && y < height)) {
    throw new ActionFailed(`The point (${x}, ${y}) is outside the ${width}x${height} screen`);
  }
  return [Math.min(Math.round(x), width - 1), Math.min(Math.round(y), height - 1)];
}

function clicks(button: number, count: number): InputEvent[] {
  return Array.from({ length: 2 * count }, (_, index) => ["button", button, index % 2 === 0]);
}

function turn(amount: number | undefined, backward: number, forward: number): InputEvent[] {
  if (!amount) return [];
  if (Math.abs(amount) > maxWheelClicks) {
    throw new ActionFailed(`Cannot scroll by ${amount} wheel clicks; the most is ${maxWheelClicks}`);
  }
  return clicks(amount < 0 ? backward : forward, Math.abs(amount));
}

function holding(keys: string[] | undefined, events: InputEvent[]): InputEvent[] {
  return [...press(keys ?? []), ...events, ...release(keys ?? [])];
}

function press(keys: string[]): InputEvent[] {
  return chord(keys).map((name) => ["key", name, true]);
}

function release(keys: string[]): InputEvent[] {
  return chord(keys)
    .toReversed()
    .map((name) => ["key", name, false]);
}

/** Splits xdotool's "ctrl+c". In a chord a letter names its key: OpenAI's ["CTRL", "C"] holds no Shift. */
function chord(keys: string[]): string[] {
  const names = keys.flatMap((key) => key.split(/(?<=[^+])\+(?=.)/));
  return names.length > 1 ? names.map((name) => name.toLowerCase()) : names;
}

/** Whether the last thing that an action does is to rest the pointer on something. */
export function endsInHover(action: Action): boolean {
  if (action.type !== "pyautogui") return action.type === "move";
  const calls = action.code.match(/\bpyautogui\.\w+/g);
  return calls?.at(-1)?.startsWith("pyautogui.move") ?? false;
}
