import { z } from "zod";
import type { Step } from "./step.ts";

/** What an agent asked the user. It is the last action of its step, so all else in that step came before it. */
export const Question = z.object({ step: z.int(), question: z.string(), answer: z.string().nullable() });
export type Question = z.infer<typeof Question>;

export function questionsOf(steps: Pick<Step, "step" | "actions" | "results">[]): Question[] {
  return steps.flatMap(({ step, actions, results }) =>
    actions.flatMap((action, index) =>
      action.type === "ask"
        ? { step, question: action.question, answer: results?.[index]?.output ?? null }
        : [],
    ),
  );
}
