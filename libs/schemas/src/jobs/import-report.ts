import { z } from "zod";
import { ImportReceipt } from "./import-bundle.ts";

export const SuiteChange = z.enum(["created", "unchanged", "replaced"]);
export type SuiteChange = z.infer<typeof SuiteChange>;

export const Skipped = z
  .object({ path: z.string(), reason: z.string() })
  .describe("A file or a row that was not read, or was read with a doubt");
export type Skipped = z.infer<typeof Skipped>;

export const TaskReport = z.object({
  taskId: z.string(),
  domain: z.string().nullable(),
  apps: z.array(z.string()),
  network: z.boolean(),
  whyNetwork: z.string().optional(),
  googleAccount: z.boolean(),
  downloads: z.int(),
  unsupportedSteps: z.array(z.string()),
  scorable: z.boolean(),
  whyUnscorable: z.string().optional(),
});
export type TaskReport = z.infer<typeof TaskReport>;

/** What `mishap import`, or an upload, read and stored. */
export const ImportReport = z.object({
  kind: z.string().describe("What the files were recognised as"),
  suite: z.string().nullable().describe("Null when they hold no tasks, seeds or cases"),
  suiteChange: SuiteChange.nullable(),
  tasks: z.int(),
  seeds: z.int(),
  cases: z.int(),
  episodes: z.int(),
  states: z.int(),
  downloads: z.int(),
  decisions: z.int(),
  ...ImportReceipt.pick({ jobIds: true, missingTasks: true }).shape,
  unmatchedDecisions: z.array(z.string()).describe("`task:seed` of each whose finding is not imported"),
  needs: z.array(TaskReport),
  skipped: z.array(Skipped),
});
export type ImportReport = z.infer<typeof ImportReport>;
