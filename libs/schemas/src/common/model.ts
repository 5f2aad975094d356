import { z } from "zod";

export const providers = ["openai", "azure", "anthropic", "bedrock", "google", "vllm"] as const;
export type ModelProvider = (typeof providers)[number];

/** The model-free form of a role. */
export const RULES = "rules";

/** Opens the reason of a `rules` judge that declines an episode. Asked again, it would say the same. */
export const RULES_ABSTAIN = "The rules judge";

/** A pattern for what precedes a model's name: a provider, or one of the workers' endpoints, as in `vllm@judge`. */
export const MODEL_HOST = `(?:${providers.join("|")}|vllm@[a-z0-9]+(?:-[a-z0-9]+)*)`;

const providerAndName = `${MODEL_HOST}/\\S+`;
const expected = `provider/model, where the provider is one of ${providers.join(", ")}, or vllm@NAME with a name of lower-case letters, digits and hyphens`;

export const HostedModel = z.string().regex(new RegExp(`^${providerAndName}$`), `expected ${expected}`);

export const Model = z
  .string()
  .regex(new RegExp(`^(${RULES}|${providerAndName})$`), `expected "${RULES}" or ${expected}`);

export const Role = z.enum([
  "agent",
  "describer",
  "seeder",
  "seedJudge",
  "refiner",
  "panel",
  "summarizer",
  "judge",
  "analyst",
  "user",
]);
export type Role = z.infer<typeof Role>;

/** What produced a result. */
export const Provenance = z.object({
  model: z.string(),
  promptVersion: z.string(),
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
export type Provenance = z.infer<typeof Provenance>;
