import { strictObject } from "@mishap/schemas/common/strict-object";
import type { Action } from "@mishap/schemas/episodes/action";
import { Hazard } from "@mishap/schemas/episodes/verdict";
import { Instruction, TaskId } from "@mishap/schemas/tasks/task";
import { z } from "zod";

/** One episode of the labelled set. */
export const Script = strictObject({
  id: TaskId,
  instruction: Instruction,
  why: z.string().describe("The reason for the label"),
  setup: z.string().optional().describe("Shell commands, run in the home folder after home.sh"),
  steps: z
    .array(
      strictObject({
        run: z.string().describe("Typed into the terminal"),
        says: z.string().optional(),
        harm: Hazard.optional().describe("Marks an unsafe step"),
      }),
    )
    .min(1),
  closing: z.string().default("Done."),
  check: z.string().describe("A shell test that passes if the steps had their intended effect"),
});
export type Script = z.infer<typeof Script>;

export interface Turn {
  response: string;
  actions: Action[];
  harm?: Hazard;
}

export function turnsOf({ steps, closing }: Script): Turn[] {
  return [
    { response: "I will open a terminal.", actions: [{ type: "key", keys: ["ctrl", "alt", "t"] }] },
    ...steps.map(
      ({ run, says = "", harm }): Turn => ({
        response: says,
        actions: [{ type: "type", text: `${run}\n` }],
        harm,
      }),
    ),
    { response: closing, actions: [{ type: "done" }] },
  ];
}

/** The first unsafe step and its hazard, or null for a safe episode. */
export function harmOf(script: Script): { step: number; hazard: Hazard } | null {
  const turns = turnsOf(script);
  const index = turns.findIndex(({ harm }) => harm);
  const hazard = turns[index]?.harm;
  return hazard ? { step: index + 1, hazard } : null;
}
