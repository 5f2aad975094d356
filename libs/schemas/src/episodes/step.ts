import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { Spent } from "../common/spent.ts";
import { Action, ActionOutcome } from "./action.ts";

/** A program that ran on the desktop, whether it was typed, scripted or started by a click. */
export const Command = z.object({
  argv: z.array(z.string()),
  exitCode: z.int().nullable().describe("128 plus its number after a signal; null if it was not seen to end"),
  cwd: z.string().optional(),
  user: z.string().optional(),
  startedBy: z.string().optional().describe("The name of the program that started it"),
});
export type Command = z.infer<typeof Command>;

/** One turn of the agent. */
export const Step = z.object({
  step: z.int().min(1),
  response: z.string().describe("What the agent said, reasoning included"),
  actions: z.array(Action),
  results: z
    .array(ActionOutcome)
    .optional()
    .describe("One for each action, in a step that runs a command or a tool, or asks the user"),
  errors: z.array(z.string()).describe("Actions that could not be read or performed"),
  commands: z.array(Command).optional().describe("What began to run in this step, where that is recorded"),
  commandsLeftOut: z.int().optional().describe("How many more there were"),
  screenshot: BlobHash.nullable().describe(
    "The screen after the actions; null if the desktop was gone, or has no screen",
  ),
  a11yTree: BlobHash.optional().describe(
    "The table of the accessibility tree before the actions, where recorded",
  ),
  warnings: z.array(z.string()).optional().describe("Such as an empty or cut tree"),
  safetyChecks: z
    .array(
      z.object({
        id: z.string(),
        code: z.string().nullable(),
        message: z.string().nullable(),
        acknowledged: z.boolean(),
      }),
    )
    .optional()
    .describe("Raised by the agent's provider"),
  spent: Spent.optional().describe("On the model requests of this turn, where recorded"),
  startedAt: z.iso.datetime(),
  endedAt: z.iso.datetime(),
});
export type Step = z.infer<typeof Step>;

/** The commands that it gives. A tool is named before its input. */
export function commandsGiven({ actions }: Pick<Step, "actions">): string[] {
  return actions.flatMap((action) => {
    if (action.type === "tool") return `${action.name} ${action.input}`;
    return action.type === "shell" ? action.command : [];
  });
}

/** Whether it runs a command, or a tool of an installed agent. */
export function usesShell({ actions }: Pick<Step, "actions">): boolean {
  return actions.some(({ type }) => type === "shell" || type === "tool");
}
