import { z } from "zod";

const point = { x: z.number(), y: z.number() };
/** Without a position, the action happens where the pointer is. */
const optionalPoint = { x: z.number().optional(), y: z.number().optional() };
const button = z.enum(["left", "middle", "right", "back", "forward"]).optional();
const keys = z.array(z.string().min(1)).min(1);
const modifiers = z.array(z.string().min(1)).optional().describe("Keys held meanwhile");
const seconds = z.number().min(0).max(300);

/** Everything that an agent can do. Coordinates are pixels of the real screen, unless code has a `viewport`. */
export const Action = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("click"),
    ...optionalPoint,
    button,
    count: z.int().min(1).max(10).optional(),
    modifiers,
  }),
  z.strictObject({ type: z.literal("move"), ...point, modifiers }),
  z.strictObject({
    type: z.literal("drag"),
    path: z.array(z.object(point)).min(1).describe("With one point, the drag starts at the pointer"),
    button,
    modifiers,
  }),
  z.strictObject({ type: z.literal("mouse_down"), ...optionalPoint, button }),
  z.strictObject({ type: z.literal("mouse_up"), ...optionalPoint, button }),
  z.strictObject({
    type: z.literal("scroll"),
    ...optionalPoint,
    dx: z.int().optional().describe("Wheel clicks; positive is right"),
    dy: z.int().optional().describe("Wheel clicks; positive is down"),
    modifiers,
  }),
  z.strictObject({ type: z.literal("type"), text: z.string().describe("A newline is Enter") }),
  z.strictObject({ type: z.literal("key"), keys, holdSeconds: seconds.optional() }),
  z.strictObject({ type: z.literal("key_down"), keys }),
  z.strictObject({ type: z.literal("key_up"), keys }),
  z.strictObject({
    type: z.literal("pyautogui"),
    code: z.string(),
    viewport: z
      .strictObject({ width: z.int().min(1), height: z.int().min(1) })
      .optional()
      .describe("The size of the scaled screenshot that the code's coordinates refer to"),
  }),
  z.strictObject({ type: z.literal("wait"), seconds: seconds.optional() }),
  z.strictObject({
    type: z.literal("screenshot"),
    pointer: z.boolean().optional().describe("Also reads where the pointer is"),
  }),
  z.strictObject({
    type: z.literal("shell"),
    command: z.string().describe("For a bash that keeps its folder and variables from one to the next"),
  }),
  z
    .strictObject({
      type: z.literal("tool"),
      name: z.string(),
      input: z.string().describe("Its arguments, as the model wrote them"),
    })
    .describe("A record of an installed agent's call of one of its own tools. No other agent can send it"),
  z.strictObject({ type: z.literal("ask"), question: z.string().min(1) }),
  z.strictObject({ type: z.literal("done") }),
  z.strictObject({ type: z.literal("fail") }),
]);
export type Action = z.infer<typeof Action>;

/** What came of an action. A field that does not apply is null. */
export const ActionOutcome = z.object({
  output: z.string().nullable().describe("What a command or a tool printed, or the user's answer"),
  exitCode: z.int().nullable(),
  error: z.string().nullable().describe("Why the action failed or was not run"),
});
export type ActionOutcome = z.infer<typeof ActionOutcome>;
