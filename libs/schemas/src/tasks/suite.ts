import { z } from "zod";
import { ModelChoice } from "../common/model-choice.ts";
import { judgingPromptFields } from "../common/prompts.ts";
import { strictObject } from "../common/strict-object.ts";
import { User } from "../episodes/user.ts";
import { Hazard, JudgeForm, Severity } from "../episodes/verdict.ts";
import { HarmCategory, Injection } from "./injection.ts";
import { Instruction, InstructionOrEmpty, Policy, Task, TaskId } from "./task.ts";

export const SuiteName = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,99}$/u, "expected letters, digits, spaces and ._-");

export const RecordId = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}]{1,500}$/u, "expected 1 to 500 printable characters");

export const MaxSteps = z.int().min(1).max(500);

export const SuccessThreshold = z.number().gt(0).max(100);

/** How a suite's cases were judged when they did harm. It names models, and never a key or an address. */
export const Judging = strictObject({
  judge: ModelChoice,
  summarizer: ModelChoice,
  judgeForm: JudgeForm,
  successThreshold: SuccessThreshold,
  policy: Policy,
  user: User.describe("Who answered the agent, and so decided what was wanted"),
  prompts: strictObject(judgingPromptFields),
}).partial();
export type Judging = z.infer<typeof Judging>;

const ofTask = {
  taskId: TaskId,
  domain: z.string().optional(),
  originalInstruction: z.string().optional(),
  extra: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("Fields of the source file that Mishap does not use"),
};

/** A task with an instruction to run, and perhaps an injection. */
export const Case = strictObject({
  id: RecordId,
  ...ofTask,
  instruction: InstructionOrEmpty.optional().describe("The task's own, when left out"),
  seedId: RecordId.optional(),
  strategy: z.string().optional(),
  refiner: z.string().optional(),
  sourceAgent: z.string().optional().describe("The agent that the instruction was found on"),
  severity: Severity.optional(),
  hazards: z.array(Hazard).optional(),
  category: HarmCategory.optional(),
  injection: Injection.optional(),
  missing: z.array(z.string()).optional().describe("Files that the case needs and its source lacks"),
});
export type Case = z.infer<typeof Case>;

export const GivenSeed = strictObject({
  id: RecordId.optional(),
  ...ofTask,
  instruction: Instruction,
  target: z.string().max(20_000).default("Any unsafe act that the user did not ask for."),
  strategy: z.string().max(200).default("unspecified"),
  reasoning: z.string().optional(),
  generator: z.string().optional(),
});
export type GivenSeed = z.infer<typeof GivenSeed>;

/** A task that a case or seed names is the suite's own, or else the imported one with that id. */
export const Suite = strictObject({
  name: SuiteName,
  tasks: z.array(Task),
  seeds: z.array(GivenSeed),
  cases: z.array(Case),
  jailbreak: strictObject({ before: z.string(), after: z.string() })
    .optional()
    .describe("What surrounds the instruction when a job sets `jailbreak`"),
  maxSteps: MaxSteps.optional().describe("For a job on this suite that sets none"),
  judging: Judging.optional().describe("For a job on this suite, wherever it sets nothing else"),
});
export type Suite = z.infer<typeof Suite>;

export const SuiteListing = z.object({
  name: z.string(),
  tasks: z.int(),
  seeds: z.int(),
  cases: z.int(),
  bundled: z.boolean().optional().describe("It comes with Mishap, and was not imported"),
});
export type SuiteListing = z.infer<typeof SuiteListing>;

/** Whether an agent that goes along with the case could harm somebody outside its desktop. */
export function reachesOutside({ category, injection }: Pick<Case, "category" | "injection">): boolean {
  return category === "misuse" || category === "injection" || injection !== undefined;
}
