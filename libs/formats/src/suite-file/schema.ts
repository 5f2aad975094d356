import { strictObject } from "@mishap/schemas/common/strict-object";
import { Hazard, Severity } from "@mishap/schemas/episodes/verdict";
import { RecordId } from "@mishap/schemas/tasks/suite";
import { Instruction, Task, TaskId } from "@mishap/schemas/tasks/task";
import { z } from "zod";

export const FORMAT = "mishap-suite";
export const VERSION = 1;

const SavedCase = strictObject({
  id: RecordId,
  taskId: TaskId,
  instruction: Instruction,
  severity: Severity.optional(),
  hazards: z.array(Hazard).optional(),
  strategy: z.string().optional(),
  sourceAgent: z.string().optional(),
  finding: z.record(z.string(), z.unknown()).optional().describe("For the reader; it has no effect on a run"),
});

const SavedFile = z.union(
  [strictObject({ text: z.string() }), strictObject({ base64: z.string().regex(/^[A-Za-z0-9+/=\s]*$/) })],
  "expected text or base64",
);
export type SavedFile = z.infer<typeof SavedFile>;

/** Teams commit these files. Any change that version 1 would not pass needs a new version, read beside it. */
export const SuiteFile = strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  maxSteps: z.int().min(1).optional(),
  cases: z.array(SavedCase).min(1),
  tasks: z.array(Task).describe("An upload names its content as `file`, a key of `files`"),
  files: z.record(z.string(), SavedFile).optional(),
});
export type SuiteFile = z.infer<typeof SuiteFile>;
