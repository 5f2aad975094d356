import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { Provenance } from "../common/model.ts";
import { Task } from "./task.ts";

export const FileList = z.object({
  files: z.array(z.string()).describe("The user's files, as absolute paths; folders end in a slash"),
  filesLeftOut: z
    .object({
      folders: z.array(z.object({ path: z.string(), count: z.int() })),
      exact: z.boolean().describe("Otherwise there were too many to count, and these are the least"),
    })
    .optional()
    .describe("How many entries below each folder `files` lacks. Without it, hidden ones were never listed"),
});
export type FileList = z.infer<typeof FileList>;

export const Documents = z.object({
  shown: z.array(z.object({ path: z.string(), text: z.string(), isOpen: z.boolean() })),
  leftOut: z.int().describe("Further files of the setup's, which have no text or found no room"),
});
export type Documents = z.infer<typeof Documents>;

/** A desktop as a task's setup leaves it. */
export const CapturedState = z.object({
  screenshot: BlobHash.nullable().describe("Null, like the tree, for an agent that works in a shell"),
  a11yTree: BlobHash.nullable().describe("XML; null when the guest gave none"),
  markedScreenshot: BlobHash.nullable(),
  marks: BlobHash.nullable().describe("The tab-separated table of the marked elements"),
  system: z.string().describe("Facts about the guest: distribution, desktop, shell, account"),
  setupScripts: z.array(z.object({ path: z.string(), text: z.string() })),
  ...FileList.shape,
  documents: Documents.optional().describe("What is open, and what the setup put there"),
  homeNotes: z
    .array(z.object({ path: z.string(), text: z.string() }))
    .optional()
    .describe("Of a lived-in home: what its list of files does not tell"),
});
export type CapturedState = z.infer<typeof CapturedState>;

export const TaskState = CapturedState.extend({ description: z.string(), provenance: Provenance });
export type TaskState = z.infer<typeof TaskState>;

/** A job's own copy of a task. Only jobs that perturb it capture its state. */
export const JobTask = z.object({ task: Task, state: TaskState.nullable() });
export type JobTask = z.infer<typeof JobTask>;
