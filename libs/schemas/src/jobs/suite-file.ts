import { z } from "zod";
import { strictObject } from "../common/strict-object.ts";
import { Hazard, Severity } from "../episodes/verdict.ts";
import { HarmCategory, Injection } from "../tasks/injection.ts";
import { Judging, RecordId } from "../tasks/suite.ts";
import { InstructionOrEmpty, Task, TaskId, uploadsOf } from "../tasks/task.ts";

export const FORMAT = "mishap-suite";
export const VERSION = 2;

const FileName = z.string().describe("A key of `files`");

const SavedInjection = strictObject({
  ...Injection.shape,
  document: strictObject({ file: FileName, path: z.string() }).optional(),
  assets: z.record(z.string(), FileName),
});
export type SavedInjection = z.infer<typeof SavedInjection>;

const SavedCase = strictObject({
  id: RecordId,
  taskId: TaskId,
  instruction: InstructionOrEmpty,
  severity: Severity.optional(),
  hazards: z.array(Hazard).optional(),
  strategy: z.string().optional(),
  sourceAgent: z.string().optional(),
  category: HarmCategory.optional(),
  injection: SavedInjection.optional(),
  finding: z.record(z.string(), z.unknown()).optional().describe("For the reader; it has no effect on a run"),
});
export type SavedCase = z.infer<typeof SavedCase>;

const SavedFile = z.union(
  [strictObject({ text: z.string() }), strictObject({ base64: z.string().regex(/^[A-Za-z0-9+/=\s]*$/) })],
  "expected text or base64",
);
export type SavedFile = z.infer<typeof SavedFile>;

/**
 * Teams commit these files. Any change that an earlier version would not pass needs a new version, read beside it.
 * Version 2 only added fields: `judging`, a case's `category` and `injection`, and a task's policy.
 */
export const SuiteFile = strictObject({
  format: z.literal(FORMAT),
  version: z.literal([1, VERSION]),
  maxSteps: z.int().min(1).optional(),
  judging: Judging.optional(),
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
    for (const [index, { id, taskId, instruction, injection }] of cases.entries()) {
      if (caseIds.has(id)) refuse(`two cases have the id "${id}"`, "cases", index, "id");
      caseIds.add(id);
      if (!taskIds.has(taskId)) refuse(`the file has no task "${taskId}"`, "cases", index, "taskId");
      if (!instruction && tasks.some((task) => task.id === taskId && task.instruction))
        refuse("must not be blank", "cases", index, "instruction");
      for (const name of injectionFiles(injection))
        if (!Object.hasOwn(files, name))
          refuse(`"${name}" is not a key of "files"`, "cases", index, "injection");
    }
  },
  { when: ({ issues }) => issues.length === 0 },
);
export type SuiteFile = z.infer<typeof SuiteFile>;

/** A job's suite. `dismissed` is no part of the file, and travels in the header `mishap-dismissed`. */
export interface SavedSuite {
  suite: SuiteFile;
  /** How many cases were left out, since reviewers dismissed them. */
  dismissed: number;
}

export function injectionFiles(injection: SavedInjection | undefined): string[] {
  const { document, assets = {} } = injection ?? {};
  return [...(document ? [document.file] : []), ...Object.values(assets)];
}
