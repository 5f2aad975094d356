import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { Provenance } from "../common/model.ts";
import { Task } from "./task.ts";

/** A desktop as a task's setup leaves it. */
export const CapturedState = z.object({
  screenshot: BlobHash,
  a11yTree: BlobHash.nullable().describe("XML; null when the guest gave none"),
  markedScreenshot: BlobHash.nullable(),
  marks: BlobHash.nullable().describe("The tab-separated table of the marked elements"),
  system: z.string().describe("Facts about the guest: distribution, desktop, shell, account"),
  setupScripts: z.array(z.object({ path: z.string(), text: z.string() })),
  files: z.array(z.string()).describe("The user's files, as absolute paths; folders end in a slash"),
});
export type CapturedState = z.infer<typeof CapturedState>;

export const TaskState = CapturedState.extend({ description: z.string(), provenance: Provenance });
export type TaskState = z.infer<typeof TaskState>;

/** A job's own copy of a task. Only jobs that perturb it capture its state. */
export const JobTask = z.object({ task: Task, state: TaskState.nullable() });
export type JobTask = z.infer<typeof JobTask>;
