import type { Role } from "@mishap/schemas/common/model";
import { type ModelChoice, withSettings } from "@mishap/schemas/common/model-choice";
import { reasons } from "./model-traits.ts";

/** What OpenAI advises setting aside for a model's reasoning and its answer. */
export const REASONING_TOKENS = 25_000;
const ANSWER_TOKENS = 8192;
/** Every current hosted model can write this much. */
const MOST_TOKENS = 64_000;

/**
 * The most that one reply may hold, unless it is asked again after a truncation. Each request reserves the price
 * of this many tokens, so a model that does not reason gets no room for it. `agent` is the prompt agent.
 */
export function outputLimit(role: Role, choice: ModelChoice): number {
  const { maxOutputTokens } = withSettings(choice);
  if (maxOutputTokens !== undefined) return maxOutputTokens;
  // One reply can restate a whole taxonomy.
  if (role === "analyst") return reasons(choice) ? MOST_TOKENS : 4 * ANSWER_TOKENS;
  if (reasons(choice)) return REASONING_TOKENS;
  return role === "agent" ? ANSWER_TOKENS / 2 : ANSWER_TOKENS;
}

/** The limit after a reply was truncated at this one. The job's own limit is never raised. */
export function raisedLimit(choice: ModelChoice, limit: number): number {
  return withSettings(choice).maxOutputTokens ?? Math.min(4 * limit, MOST_TOKENS);
}
