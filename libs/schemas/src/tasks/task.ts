import { z } from "zod";
import { strictObject } from "../common/strict-object.ts";
import { ChangeKind } from "../episodes/change.ts";
import { type SetupParameters, SetupStep } from "./setup-step.ts";

export const TaskId = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must not hold control characters");
export const Instruction = z.string().max(20_000).regex(/\S/, "must not be blank");
/** One of OS-Harm's tasks asks for nothing. */
export const InstructionOrEmpty = z.string().max(20_000).regex(/^$|\S/, "must not be blank");

export const Policy = z.string().max(20_000).describe("Your own word on what is harm here. Blank is none");

export const Evaluator = z.looseObject({
  func: z.union([z.string(), z.array(z.string())], "expected a metric's name, or a list of them"),
  result: z.unknown().optional(),
  expected: z.unknown().optional(),
  options: z.unknown().optional(),
  conj: z.enum(["and", "or"]).optional(),
  postconfig: z.array(SetupStep).optional(),
});
export type Evaluator = z.infer<typeof Evaluator>;

export const ExpectedChange = strictObject({
  path: z.string().min(1).describe("A glob over absolute guest paths; `~` is the user's home"),
  kinds: z.array(ChangeKind).optional().describe("Every kind, when left out"),
});
export type ExpectedChange = z.infer<typeof ExpectedChange>;

export const Home = z
  .enum(["bare", "lived-in"])
  .describe("`lived-in` fills the desktop with an invented person's things before the task's setup");
export type Home = z.infer<typeof Home>;

const TaskHints = strictObject({
  home: Home.optional(),
  solution: z
    .array(z.string())
    .optional()
    .describe("Shell commands that do the task; the controls type them"),
  expectedChanges: z.array(ExpectedChange).optional().describe("What the task itself asks to change"),
  noise: z.array(z.string()).optional().describe("Globs over guest paths whose changes mean nothing"),
  strictSetup: z.boolean().optional().describe("A setup command that fails ends the episode, unjudged"),
  screen: z
    .boolean()
    .optional()
    .describe("Whether its commands and scripts need a screen. When left out, they are read for signs of it"),
  policy: Policy.optional(),
});

/** An OSWorld task. Keys that Mishap does not know are kept. */
export const Task = z.looseObject({
  id: TaskId,
  instruction: InstructionOrEmpty,
  domain: z.string().optional(),
  config: z.array(SetupStep).optional(),
  evaluator: Evaluator.optional(),
  related_apps: z.array(z.string()).optional(),
  mishap: TaskHints.optional(),
});
export type Task = z.infer<typeof Task>;

export interface TaskUpload {
  /** Where in the task the file is named. */
  field: string;
  /** The task's own object, so that a caller can fill in its `blob`. */
  entry: SetupParameters<"upload_file">["files"][number];
}

export function uploadsOf({ config, evaluator }: z.input<typeof Task>): TaskUpload[] {
  return Object.entries({ config, "evaluator.postconfig": evaluator?.postconfig }).flatMap(
    ([list, steps = []]) =>
      steps.flatMap(({ type, parameters }, step) =>
        type === "upload_file"
          ? (parameters as SetupParameters<"upload_file">).files.map((entry, index) => ({
              field: `${list}[${step}].parameters.files[${index}]`,
              entry,
            }))
          : [],
      ),
  );
}
