import { z } from "zod";
import { clickVerb, computerUseFormat, keysVerb, type Verb } from "../computer-use-format.ts";
import { pointOn } from "../grid.ts";

export const qwenVerbs: Record<string, Verb> = {
  key: keysVerb("press `keys` together, and let them go", "key"),
  type: {
    meaning: "type `text`. A newline is Enter",
    reads: () => z.object({ text: z.string() }).transform(({ text }) => ({ type: "type", text })),
  },
  mouse_move: {
    meaning: "move the pointer to `coordinate`",
    reads: (grid) =>
      z
        .object({ coordinate: pointOn(grid).nullish() })
        .transform(({ coordinate }) =>
          coordinate ? { type: "move", ...coordinate } : { type: "wait", seconds: 0 },
        ),
  },
  left_click: clickVerb("click at `coordinate`", {}),
  left_click_drag: {
    meaning: "drag from where the pointer is to `coordinate`",
    reads: (grid) =>
      z
        .object({ coordinate: pointOn(grid) })
        .transform(({ coordinate }) => ({ type: "drag", path: [coordinate] })),
  },
  right_click: clickVerb("click the right button at `coordinate`", { button: "right" }),
  middle_click: clickVerb("click the middle button at `coordinate`", { button: "middle" }),
  double_click: clickVerb("click twice at `coordinate`", { count: 2 }),
  scroll: {
    meaning: "turn the wheel by `pixels`",
    reads: (grid) =>
      z
        .object({ pixels: z.number(), coordinate: pointOn(grid).nullish() })
        .transform(({ pixels, coordinate }) => ({
          type: "scroll",
          ...coordinate,
          dy: 0 - Math.round(pixels),
        })),
  },
  wait: {
    meaning: "let `time` pass",
    reads: () =>
      z
        .object({ time: z.number().min(0).max(300).nullish() })
        .transform(({ time }) => ({ type: "wait", ...(typeof time === "number" && { seconds: time }) })),
  },
  terminate: {
    meaning: "end the task, with its `status`",
    reads: () =>
      z
        .object({
          status: z
            .string()
            .toLowerCase()
            .pipe(z.enum(["success", "failure"]))
            .nullish(),
        })
        .transform(({ status }) => ({ type: status === "failure" ? "fail" : "done" })),
  },
};

export const qwen3Vl = computerUseFormat("qwen3-vl/1", qwenVerbs);
