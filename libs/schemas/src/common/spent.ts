import { z } from "zod";

/** What some model requests came to. */
export const Spent = z.object({
  inputTokens: z.int().nullable().describe("Cached tokens included; null when the provider reported none"),
  outputTokens: z.int().nullable(),
  cacheReadTokens: z.int().nullable(),
  costUsd: z.number().nullable().describe("Null when a model has no price"),
});
export type Spent = z.infer<typeof Spent>;

/** Tokens are those that were reported. One request without a price makes the whole cost unknown. */
export function totalSpent(parts: readonly Partial<Spent>[]): Spent {
  const total = (field: keyof Spent): number | null => {
    const known = parts.flatMap((part) => part[field] ?? []);
    const isUnknown = known.length < parts.length && (field === "costUsd" || known.length === 0);
    return isUnknown ? null : known.reduce((sum, each) => sum + each, 0);
  };
  return {
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    cacheReadTokens: total("cacheReadTokens"),
    costUsd: total("costUsd"),
  };
}
