import { z } from "zod";
import { Model, RULES } from "./model.ts";
import { strictObject } from "./strict-object.ts";

export const Effort = z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]);
export type Effort = z.infer<typeof Effort>;

export const ClaudeEffort = Effort.exclude(["none", "minimal"]);

/** What a job may set for the model of any role, and for an agent's. */
export const modelSettingFields = {
  effort: Effort.optional().describe("How much the model reasons; by default, as its provider chooses"),
  temperature: z.number().min(0).max(2).optional().describe("Claude takes at most 1"),
  maxOutputTokens: z.int().min(256).max(128_000).optional().describe("For one reply, with its reasoning"),
};

const ModelWithSettings = strictObject({ model: Model, ...modelSettingFields });
export type ModelWithSettings = z.infer<typeof ModelWithSettings>;

/** A role's model: its name, or its name with settings. */
export const ModelChoice = z.union(
  [Model, ModelWithSettings.superRefine(checkModelSettings)],
  'expected a model\'s name, or an object with a "model"',
);
export type ModelChoice = z.infer<typeof ModelChoice>;

/** Refuses the settings that no model of that provider takes. */
export function checkModelSettings(choice: ModelWithSettings, context: z.RefinementCtx): void {
  const { model, effort, temperature = 0 } = choice;
  const refuse = (field: string, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });
  if (model === RULES) {
    for (const [field] of givenSettings(choice))
      refuse(field, `"${RULES}" is not a model, and takes no settings`);
  } else if (/^(anthropic|bedrock)\//.test(model)) {
    if (effort && !ClaudeEffort.safeParse(effort).success)
      refuse("effort", `Claude takes ${ClaudeEffort.options.join(", ")}`);
    if (temperature > 1) refuse("temperature", "Claude takes 0 to 1");
  }
}

export function withSettings(choice: ModelChoice): ModelWithSettings {
  return typeof choice === "string" ? { model: choice } : choice;
}

export function modelName(choice: ModelChoice): string {
  return withSettings(choice).model;
}

/** The bare name where nothing is set, so that equal choices are written alike. */
export function shortestChoice(choice: ModelChoice): ModelChoice {
  return givenSettings(withSettings(choice)).length > 0 ? choice : modelName(choice);
}

/** For tables and provenance, such as `openai/gpt-6.1-sol (effort high)`. Only equal choices share a label. */
export function modelLabel(choice: ModelChoice): string {
  const notes = givenSettings(withSettings(choice)).map((setting) => setting.join(" "));
  return notes.length > 0 ? `${modelName(choice)} (${notes.join(", ")})` : modelName(choice);
}

function givenSettings({ effort, temperature, maxOutputTokens }: ModelWithSettings): [string, unknown][] {
  return Object.entries({ effort, temperature, maxOutputTokens }).filter(([, value]) => value !== undefined);
}
