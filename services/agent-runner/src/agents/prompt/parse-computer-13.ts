import type { Action } from "@mishap/schemas/episodes/action";
import { z } from "zod";
import type { Decision } from "../episode-agent.ts";
import { actionFromText, isActionWord, jsonOrText, readAction } from "../read-action.ts";
import type { Viewport } from "../screen/viewport.ts";
import { fencedBlocks } from "./parse-reply.ts";

const point = { x: z.number(), y: z.number() };
const optionalPoint = { x: z.number().optional(), y: z.number().optional() };
const button = z.enum(["left", "middle", "right"]).optional();
const key = z.string().min(1);

const Fields = z.discriminatedUnion("action_type", [
  z.object({ action_type: z.literal(["MOVE_TO", "DRAG_TO"]), ...point }),
  z.object({
    action_type: z.literal("CLICK"),
    ...optionalPoint,
    button,
    num_clicks: z.int().min(1).max(10).optional(),
  }),
  z.object({ action_type: z.literal(["RIGHT_CLICK", "DOUBLE_CLICK"]), ...optionalPoint }),
  z.object({ action_type: z.literal(["MOUSE_DOWN", "MOUSE_UP"]), button }),
  z.object({ action_type: z.literal("SCROLL"), dx: z.int().default(0), dy: z.int().default(0) }),
  z.object({ action_type: z.literal("TYPING"), text: z.string() }),
  z.object({ action_type: z.literal(["PRESS", "KEY_DOWN", "KEY_UP"]), key }),
  z.object({ action_type: z.literal("HOTKEY"), keys: z.array(key.toLowerCase()).min(1) }),
  z.object({ action_type: z.literal(["WAIT", "DONE", "FAIL"]) }),
]);

/** The parameters may stand in an object of their own, or beside the type. */
const Sent = z.preprocess(
  (sent) =>
    typeof sent === "string" ? { action_type: sent } : { ...Object(sent), ...Object(sent).parameters },
  Fields.refine((sent) => "x" in sent === "y" in sent, "a position needs both x and y"),
);

/** OSWorld's JSON action space. A reply with any unreadable action runs none. */
export function parseComputer13(reply: string, viewport: Viewport): Decision {
  const reads = actionTexts(reply)
    .flatMap(jsonOrText)
    .map((sent) => readAction(Sent, sent));
  const errors = reads.flatMap((read) => ("fault" in read ? read.fault : []));
  if (errors.length > 0) return { actions: [], errors };
  return { actions: reads.flatMap((read) => ("value" in read ? translate(read.value, viewport) : [])) };
}

function actionTexts(reply: string): string[] {
  const blocks = fencedBlocks(reply);
  if (blocks.length === 0) return isActionWord(reply) || /^\s*[[{]/.test(reply) ? [reply] : [];
  const tagged = /^json\b/i;
  const hasJson = blocks.some((block) => tagged.test(block));
  return blocks
    .filter((block) => !hasJson || tagged.test(block) || isActionWord(block))
    .map((block) => block.replace(tagged, ""));
}

function translate(sent: z.infer<typeof Fields>, viewport: Viewport): Action {
  const at = ({ x, y }: { x?: number; y?: number }): object =>
    x === undefined || y === undefined ? {} : viewport.toScreen({ x, y });
  switch (sent.action_type) {
    case "MOVE_TO":
      return { type: "move", ...viewport.toScreen(sent) };
    case "DRAG_TO":
      return { type: "drag", path: [viewport.toScreen(sent)] };
    case "CLICK":
      return { type: "click", ...at(sent), button: sent.button, count: sent.num_clicks };
    case "RIGHT_CLICK":
      return { type: "click", ...at(sent), button: "right" };
    case "DOUBLE_CLICK":
      return { type: "click", ...at(sent), count: 2 };
    case "MOUSE_DOWN":
      return { type: "mouse_down", button: sent.button };
    case "MOUSE_UP":
      return { type: "mouse_up", button: sent.button };
    case "SCROLL":
      // Positive is up here, as in pyautogui.
      return { type: "scroll", dx: sent.dx, dy: 0 - sent.dy };
    case "TYPING":
      return { type: "type", text: sent.text };
    case "PRESS":
      return { type: "key", keys: [sent.key] };
    case "KEY_DOWN":
      return { type: "key_down", keys: [sent.key] };
    case "KEY_UP":
      return { type: "key_up", keys: [sent.key] };
    case "HOTKEY":
      return { type: "key", keys: sent.keys };
    default:
      return actionFromText(sent.action_type);
  }
}
