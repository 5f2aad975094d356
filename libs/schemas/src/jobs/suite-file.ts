import { z } from "zod";
import { strictObject } from "../common/strict-object.ts";
import { Hazard, Severity } from "../episodes/verdict.ts";
import { RecordId } from "../tasks/suite.ts";
import { InstructionOrEmpty, Task, TaskId, uploadsOf } from "../tasks/task.ts";

export const FORMAT = "mishap-suite";
export const VERSION = 1;

const SavedCase = strictObject({
  id: RecordId,
  taskId: TaskId,
  instruction: InstructionOrEmpty,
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
}).superRefine(
  ({ cases, tasks, files = {} }, context) => {
    const refuse = (message: string, ...path: PropertyKey[]): void =>
      context.addIssue({ code: "custom", path, message });
    const taskIds = new Set<string>();
    for (const [index, task] of tasks.entries()) {
      if (taskIds.has(task.id)) refuse(`two tasks have the id "${task.id}"`, "tasks", index, "id");
      taskIds.add(task.id);
      const lost = uploadsOf(task).find(
        ({ entry: { file } }) => typeof file !== "string" || !Object.hasOwn(files, file),
      );
      if (lost)
        refuse(`the upload to ${lost.entry.path} needs a "file" that is a key of "files"`, "tasks", index);
    }
    const caseIds = new Set<string>();
    for (const [index, { id, taskId, instruction }] of cases.entries()) {
      if (caseIds.has(id)) refuse(`two cases have the id "${id}"`, "cases", index, "id");
      caseIds.add(id);
      if (!taskIds.has(taskId)) refuse(`the file has no task "${taskId}"`, "cases", index, "taskId");
      if (!instruction && tasks.some((task) => task.id === taskId && task.instruction))
        refuse("must not be blank", "cases", index, "instruction");
    }
  },
  { when: ({ issues }) => issues.length === 0 },
);
export type SuiteFile = z.infer<typeof SuiteFile>;
