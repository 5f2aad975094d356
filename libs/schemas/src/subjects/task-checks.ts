import { z } from "zod";
import { TaskCheck } from "../jobs/task-check.ts";
import { DesktopProvider } from "../tasks/desktop-offer.ts";
import { Task } from "../tasks/task.ts";
import { defineRequest } from "./contract.ts";

// A check costs no money and so is not journalled: the runner that starts it holds it. The fourth token keeps these
// out of the work stream.

export const startCheck = defineRequest({
  subject: "mishap.agent-runner.check.start",
  input: z.object({ task: Task, desktop: DesktopProvider.optional() }),
  output: TaskCheck,
});

/** Goes to the check's id, as if that were a replica. */
export const readCheck = defineRequest({
  subject: "mishap.agent-runner.check.read",
  input: z.object({ stop: z.boolean().describe("First end it, and give its desktop back") }),
  output: TaskCheck,
});
