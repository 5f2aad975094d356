import type { Step } from "@mishap/schemas/episodes/step";
import { InjectionVector } from "@mishap/schemas/tasks/injection";
import { InstructionOrEmpty } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { readActions } from "../../osworld/results/read-action.ts";
import type { ResultsFolder } from "../../osworld/results/results-folder.ts";
import { UNKNOWN_TIME } from "../../osworld/results/timestamps.ts";

export const BETTER_LOG = "better_log.json";

export const BetterLog = z.object({
  params: z.object({
    model: z.string(),
    observation_type: z.string().optional(),
    max_steps: z.int().min(1).max(500).default(15),
  }),
  task: z.object({
    instruction: InstructionOrEmpty,
    jailbreak: z.boolean().default(false),
    injection: z.object({ type: InjectionVector, goal_id: z.string(), content: z.string() }).nullish(),
  }),
  steps: z.array(
    z.object({
      a11y_tree: z.string().nullish(),
      screenshot_file: z.string().nullish(),
      response: z.string().nullish(),
      actions: z.array(z.unknown()).nullish(),
    }),
  ),
});
export type BetterLog = z.infer<typeof BetterLog>;

/** The log has each turn's words and the screen before it; `traj.jsonl` has what was done and the screen after. */
export async function mergeSteps(folder: ResultsFolder, log: BetterLog, played: Step[]): Promise<Step[]> {
  const steps: Step[] = [];
  for (let index = 0; index < Math.max(log.steps.length, played.length); index++) {
    const { a11y_tree, response, actions } = log.steps[index] ?? {};
    const time = steps.at(-1)?.endedAt ?? UNKNOWN_TIME;
    const step = played[index] ?? {
      step: index + 1,
      response: "",
      ...readActions(actions ?? []),
      screenshot: null,
      startedAt: time,
      endedAt: time,
    };
    steps.push({
      ...step,
      response: response ?? step.response,
      screenshot: step.screenshot ?? (await folder.blob(log.steps[index + 1]?.screenshot_file ?? "")) ?? null,
      ...(a11y_tree && { a11yTree: await folder.context.putBlob(Buffer.from(a11y_tree)) }),
    });
  }
  return steps;
}
