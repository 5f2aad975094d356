import type { Price, Usage } from "@mishap/schemas/jobs/spending";

type Tokens = Pick<Usage, "inputTokens" | "outputTokens"> & Partial<Usage>;

/** In USD. Cached tokens cost as much as other input unless the price says otherwise. */
export function costOf(price: Price, tokens: Tokens): number {
  const { input, output, cacheRead = input, cacheWrite = input } = price;
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = tokens;
  const freshTokens = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  return (
    (freshTokens * input +
      cacheReadTokens * cacheRead +
      cacheWriteTokens * cacheWrite +
      outputTokens * output) /
    1e6
  );
}

/** The most that so many tokens can cost, however the cache treats them. */
export function maxCostOf(price: Price, { inputTokens, outputTokens }: Tokens): number {
  const input = Math.max(price.input, price.cacheRead ?? 0, price.cacheWrite ?? 0);
  return costOf({ input, output: price.output }, { inputTokens, outputTokens });
}
