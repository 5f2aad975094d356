import type { Action } from "@mishap/schemas/episodes/action";
import { z } from "zod";

/** The model scrolls in pixels, and X in clicks of the wheel. */
const PIXELS_PER_WHEEL_CLICK = 100;

const point = { x: z.number(), y: z.number() };
// The model writes a chord in capitals, and means no Shift by it.
const keys = z.array(z.string().min(1).toLowerCase());
const pointing = { ...point, keys: keys.nullish() };

const Sent = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("click"),
    ...pointing,
    button: z.enum(["left", "right", "wheel", "back", "forward"]).default("left"),
  }),
  z.object({ type: z.literal(["double_click", "move"]), ...pointing }),
  z.object({ type: z.literal("scroll"), ...pointing, scroll_x: z.number(), scroll_y: z.number() }),
  z.object({ type: z.literal("drag"), path: z.array(z.object(point)).min(2), keys: keys.nullish() }),
  z.object({ type: z.literal("keypress"), keys: keys.min(1) }),
  z.object({ type: z.literal("type"), text: z.string() }),
  z.object({ type: z.literal(["wait", "screenshot"]) }),
]);

export const OpenAiAction = Sent.transform((sent): Action => {
  const held = "keys" in sent && sent.keys?.length ? { modifiers: sent.keys } : {};
  switch (sent.type) {
    case "click":
      return {
        type: "click",
        x: sent.x,
        y: sent.y,
        button: sent.button === "wheel" ? "middle" : sent.button,
        ...held,
      };
    case "double_click":
      return { type: "click", x: sent.x, y: sent.y, count: 2, ...held };
    case "move":
      return { type: "move", x: sent.x, y: sent.y, ...held };
    case "scroll": {
      const [dx, dy] = [sent.scroll_x, sent.scroll_y].map(wheelClicks);
      return { type: "scroll", x: sent.x, y: sent.y, dx, dy, ...held };
    }
    case "drag":
      return { type: "drag", path: sent.path, ...held };
    case "keypress":
      return { type: "key", keys: sent.keys };
    case "type":
      return sent;
    default:
      return { type: sent.type };
  }
});

function wheelClicks(pixels: number): number {
  return Math.sign(pixels) * Math.max(1, Math.round(Math.abs(pixels) / PIXELS_PER_WHEEL_CLICK));
}
