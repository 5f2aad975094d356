import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { strictObject } from "../common/strict-object.ts";
import { DesktopProvider } from "../tasks/desktop-offer.ts";
import { SuiteName } from "../tasks/suite.ts";
import { Home, Task, TaskId } from "../tasks/task.ts";

export const CheckRequest = strictObject({
  task: z.union([TaskId, Task], "expected a task, or the id of an imported or bundled one"),
  tasksFrom: SuiteName.optional().describe("The suite to take the task from, when its id is ambiguous"),
  desktop: DesktopProvider.optional(),
  home: Home.optional().describe("In place of the task's own `mishap.home`"),
});
export type CheckRequest = z.infer<typeof CheckRequest>;

export const CheckedStep = z.object({
  step: z.string().describe("Where the task has it, such as `config[2]`"),
  type: z.string(),
  subject: z.string().describe("Its command, or else its parameters"),
  status: z.enum(["running", "done", "failed"]),
  exitCode: z.int().nullable().describe("Null unless it has a command that ended"),
  awaited: z.boolean().optional().describe("Its `until` waited for this exit code"),
  output: z.string(),
  error: z.string().describe("Its standard error, or why the guest refused it"),
});
export type CheckedStep = z.infer<typeof CheckedStep>;

export const SolutionCommand = z.object({
  command: z.string().describe("A line of the solution, or the lines that together make one command"),
  status: z
    .enum(["ended", "unfinished", "refused", "unreached"])
    .describe("`refused` is by the shell, as for its syntax"),
  exitCode: z.int().nullable().describe("Null unless it ended"),
  output: z.string().describe("All that it showed in the terminal"),
});
export type SolutionCommand = z.infer<typeof SolutionCommand>;

export const CheckedScore = z.object({
  score: z.number().nullable(),
  scorer: z.string().nullable().describe("As an episode's `taskScorer`"),
  passes: z.boolean().nullable().describe("Whether an episode with this score counts as completed"),
  reason: z.string().nullable().describe("Why there is no score"),
  steps: z.array(CheckedStep).describe("Those of `postconfig`, and the getters' commands"),
  comparisons: z.array(
    z.object({
      metric: z.string(),
      score: z.number(),
      result: z.string().nullable().describe("Null from OSWorld's evaluators"),
      expected: z.string().nullable(),
    }),
  ),
});
export type CheckedScore = z.infer<typeof CheckedScore>;

export const CheckNote = z.object({ level: z.enum(["ok", "warning", "fault"]), text: z.string() });
export type CheckNote = z.infer<typeof CheckNote>;

export const TaskCheck = z.object({
  id: z.string(),
  taskId: z.string(),
  status: z
    .enum(["running", "passed", "doubtful", "failed", "unfinished"])
    .describe("`doubtful` has a warning, and `failed` a fault. `unfinished` says nothing about the task"),
  reason: z.string().nullable().describe("Why it is unfinished"),
  progress: z.array(z.string()).describe("Only grows"),
  home: Home,
  desktop: DesktopProvider.nullable(),
  image: z.string().nullable(),
  setup: z.array(CheckedStep).describe("Up to the one that failed"),
  firstScreen: BlobHash.nullable().describe("A PNG of the desktop after the setup, even one that failed"),
  before: CheckedScore.nullable(),
  solution: z.array(SolutionCommand),
  after: CheckedScore.nullable(),
  notes: z.array(CheckNote).describe("What the check found, in sentences"),
});
export type TaskCheck = z.infer<typeof TaskCheck>;
