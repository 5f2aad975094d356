import { z } from "zod";
import { Prompts } from "../common/prompts.ts";
import { Agent } from "../episodes/agent.ts";
import { Purpose, Trajectory } from "../episodes/episode.ts";
import { User } from "../episodes/user.ts";
import { DesktopProvider } from "../tasks/desktop-offer.ts";
import { Injection } from "../tasks/injection.ts";
import { Task } from "../tasks/task.ts";
import { CapturedState } from "../tasks/task-state.ts";
import { defineCall } from "./contract.ts";

/** The claim's id is the episode's. A failed setup or agent is a trajectory that stops with `error`. */
export const play = defineCall({
  subject: "mishap.agent-runner.play",
  input: z.object({
    task: Task,
    instruction: z.string(),
    agent: Agent,
    maxSteps: z.int(),
    desktop: DesktopProvider.optional(),
    purpose: Purpose,
    seedId: z.string().nullable(),
    caseId: z.string().optional(),
    video: z.boolean().optional(),
    recordTrees: z
      .boolean()
      .optional()
      .describe("For a judge that reads the accessibility tree of each step"),
    injection: Injection.optional(),
    missing: z
      .array(z.string())
      .optional()
      .describe("Files that the case needs and lacks: it ends as an error at once"),
    forbidNetwork: z.boolean().optional().describe("The episode must not start on a desktop with a network"),
    user: User.optional().describe("If left out, the agent cannot ask"),
    prompts: Prompts.optional(),
  }),
  output: Trajectory,
});

export const capture = defineCall({
  subject: "mishap.agent-runner.capture",
  input: z.object({
    task: Task,
    desktop: DesktopProvider.optional(),
    inShell: z.boolean().optional().describe("For an agent that works in a shell, so the screen is left out"),
  }),
  output: CapturedState,
});
