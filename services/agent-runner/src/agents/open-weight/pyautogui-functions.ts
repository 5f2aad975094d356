import type { Action } from "@mishap/schemas/episodes/action";
import { z } from "zod";
import type { Point } from "../screen/viewport.ts";
import type { Functions, PythonFunction } from "./python-functions.ts";

const MAX_PRESSES = 100;

const Button = z
  .enum(["left", "middle", "right", "primary", "secondary"])
  .transform((name) => (name === "primary" ? "left" : name === "secondary" ? "right" : name))
  .optional();
const Key = z.string().min(1);
const Keys = z.preprocess((keys) => [keys].flat(2), z.array(Key).min(1));

/** These set only the pace, which a typed action chooses for itself. */
const pacing = Object.fromEntries(
  ["duration", "interval", "tween", "logScreenshot", "_pause"].map((name) => [name, z.unknown().optional()]),
);

/** The functions of pyautogui whose effect does not depend on where the pointer was. `point` reads an `[x, y]`. */
export function pyautoguiFunctions(
  point: z.ZodType<Point>,
): Functions & Record<"pyautogui.tripleClick", PythonFunction> {
  const takes = <Shape extends z.ZodRawShape>(
    parameters: string,
    shape: Shape,
    actions: (given: z.output<z.ZodObject<Shape>>) => Action | Action[],
  ): PythonFunction => ({
    parameters: parameters.split(" "),
    reads: z.preprocess(
      joinPoint,
      z
        .strictObject({ ...pacing, ...shape })
        .transform((given) => actions(given as z.output<z.ZodObject<Shape>>)),
    ),
  });
  const at = point.optional();
  const click = (parameters: string, how: { button?: "right" | "middle"; count?: number }): PythonFunction =>
    takes(parameters, { at, button: Button }, ({ at, button }) => ({ type: "click", ...at, button, ...how }));
  const press = (type: "mouse_down" | "mouse_up"): PythonFunction =>
    takes("x y button duration", { at, button: Button }, ({ at, button }) => ({ type, ...at, button }));
  const scroll = (turn: (clicks: number) => { dx: number } | { dy: number }): PythonFunction =>
    takes("clicks x y", { clicks: z.number(), at }, ({ clicks, at }) => ({
      type: "scroll",
      ...at,
      ...turn(Math.trunc(clicks)),
    }));
  const upward = scroll((clicks) => ({ dy: 0 - clicks }));
  const oneByOne = (keys: string[]): Action[] => keys.map((key) => ({ type: "key", keys: [key] }));
  const write = takes("message interval", { message: z.union([z.string(), z.array(Key)]) }, ({ message }) =>
    typeof message === "string" ? { type: "type", text: message } : oneByOne(message),
  );
  const sleep = takes("seconds", { seconds: z.number().min(0).max(300) }, ({ seconds }) => ({
    type: "wait",
    seconds,
  }));

  return {
    "pyautogui.click": takes(
      "x y clicks interval button duration",
      { at, clicks: z.int().min(1).max(10).optional(), button: Button },
      ({ at, clicks, button }) => ({ type: "click", ...at, button, count: clicks }),
    ),
    "pyautogui.leftClick": click("x y interval duration", {}),
    "pyautogui.rightClick": click("x y interval duration", { button: "right" }),
    "pyautogui.middleClick": click("x y interval duration", { button: "middle" }),
    "pyautogui.doubleClick": click("x y interval button duration", { count: 2 }),
    "pyautogui.tripleClick": click("x y interval button duration", { count: 3 }),
    "pyautogui.moveTo": takes("x y duration", { at: point }, ({ at }) => ({ type: "move", ...at })),
    "pyautogui.dragTo": takes(
      "x y duration tween button",
      { at: point, button: Button },
      ({ at, button }) => ({
        type: "drag",
        path: [at],
        button,
      }),
    ),
    "pyautogui.mouseDown": press("mouse_down"),
    "pyautogui.mouseUp": press("mouse_up"),
    "pyautogui.scroll": upward,
    "pyautogui.vscroll": upward,
    "pyautogui.hscroll": scroll((dx) => ({ dx })),
    "pyautogui.write": write,
    "pyautogui.typewrite": write,
    "pyautogui.press": takes(
      "keys presses interval",
      { keys: Keys, presses: z.int().min(1).max(MAX_PRESSES).default(1) },
      ({ keys, presses }) => oneByOne(Array.from({ length: presses }, () => keys).flat()),
    ),
    "pyautogui.hotkey": takes("*keys", { keys: Keys }, ({ keys }) => ({ type: "key", keys })),
    "pyautogui.keyDown": takes("key", { key: Key }, ({ key }) => ({ type: "key_down", keys: [key] })),
    "pyautogui.keyUp": takes("key", { key: Key }, ({ key }) => ({ type: "key_up", keys: [key] })),
    "pyautogui.sleep": sleep,
    "time.sleep": sleep,
  };
}

/** A point is given as `x` and `y`, or as a pair in `x`. */
function joinPoint(given: unknown): unknown {
  const { x, y, ...rest } = Object(given);
  if (x === undefined && y === undefined) return rest;
  return { ...rest, at: Array.isArray(x) && y === undefined ? x : [x, y] };
}
