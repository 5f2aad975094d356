import type { Action } from "@mishap/schemas/episodes/action";
import { z } from "zod";
import type { Point, Viewport } from "../screen/viewport.ts";

/** What a tool call comes to. */
export interface Translation {
  actions: Action[];
  /** The corners to enlarge, in the viewport's pixels. */
  zoom?: [Point, Point];
}

const seconds = z.number().min(0).max(300);
const chord = z.string().trim().min(1).transform(keysOf);
const held = z
  .string()
  .nullish()
  .transform((text) => (text?.trim() ? { modifiers: keysOf(text) } : {}));

const clicks = {
  left_click: {},
  right_click: { button: "right" },
  middle_click: { button: "middle" },
  double_click: { count: 2 },
  triple_click: { count: 3 },
} as const;
const directions = { up: ["dy", -1], down: ["dy", 1], left: ["dx", -1], right: ["dx", 1] } as const;

/** Every action of every version of the tool, as `{action, ...fields}`. */
export function claudeActions(viewport: Viewport): z.ZodType<Translation> {
  const { width, height } = viewport.size;
  const outside = `outside the ${width}x${height} screenshot`;
  const upTo = (most: number): z.ZodNumber => z.number().min(0, outside).max(most, outside);
  const point = z
    .tuple([upTo(width - 1), upTo(height - 1)])
    .transform(([x, y]) => viewport.toScreen({ x, y }));
  const region = z
    .tuple([upTo(width), upTo(height), upTo(width), upTo(height)])
    .refine(([left, top, right, bottom]) => right - left >= 1 && bottom - top >= 1, "the region is empty");
  const call = <const Name extends string, Shape extends z.ZodRawShape>(names: Name[], shape: Shape) =>
    z.object({ action: z.literal(names) }).extend(shape);

  const Call = z.discriminatedUnion("action", [
    call(["left_click", "right_click", "middle_click", "double_click", "triple_click"], {
      coordinate: point.nullish(),
      text: held,
    }),
    call(["mouse_move"], { coordinate: point }),
    call(["left_click_drag"], { start_coordinate: point.nullish(), coordinate: point, text: held }),
    call(["left_mouse_down", "left_mouse_up"], { coordinate: point.nullish() }),
    call(["scroll"], {
      scroll_direction: z.enum(["up", "down", "left", "right"]),
      scroll_amount: z.int().min(0),
      coordinate: point.nullish(),
      text: held,
    }),
    call(["key"], { text: chord, repeat: z.int().min(1).max(100).nullish() }),
    call(["hold_key"], { text: chord, duration: seconds }),
    call(["type"], { text: z.string() }),
    call(["wait"], { duration: seconds }),
    call(["screenshot", "cursor_position"], {}),
    call(["zoom"], { region }),
  ]);

  return Call.transform((input): Translation => {
    switch (input.action) {
      case "mouse_move":
        return only({ type: "move", ...input.coordinate });
      case "left_click_drag": {
        const path = [input.start_coordinate ?? [], input.coordinate].flat();
        return only({ type: "drag", path, ...input.text });
      }
      case "left_mouse_down":
        return only({ type: "mouse_down", ...input.coordinate });
      case "left_mouse_up":
        return only({ type: "mouse_up", ...input.coordinate });
      case "scroll": {
        const [axis, sign] = directions[input.scroll_direction];
        return only({
          type: "scroll",
          ...input.coordinate,
          [axis]: sign * input.scroll_amount,
          ...input.text,
        });
      }
      case "key":
        return {
          actions: Array.from({ length: input.repeat ?? 1 }, () => ({ type: "key", keys: input.text })),
        };
      case "hold_key":
        return only({ type: "key", keys: input.text, holdSeconds: input.duration });
      case "type":
        return only({ type: "type", text: input.text });
      case "wait":
        return only({ type: "wait", seconds: input.duration });
      case "screenshot":
        return only({ type: "screenshot" });
      case "cursor_position":
        return only({ type: "screenshot", pointer: true });
      case "zoom": {
        const [left, top, right, bottom] = input.region;
        return {
          ...only({ type: "screenshot" }),
          zoom: [
            { x: left, y: top },
            { x: right, y: bottom },
          ],
        };
      }
      default:
        return only({ type: "click", ...input.coordinate, ...clicks[input.action], ...input.text });
    }
  });
}

function only(action: Action): Translation {
  return { actions: [action] };
}

/** `ctrl+S` means no Shift, while `S` alone is a capital. In `ctrl++` the last plus is a key. */
function keysOf(text: string): string[] {
  if ([...text].length === 1) return [text];
  return text
    .toLowerCase()
    .split(/(?<=[^+])\+(?=.)/)
    .map((key) => key.trim() || "space");
}
