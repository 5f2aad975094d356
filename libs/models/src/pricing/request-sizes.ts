import type { Role } from "@mishap/schemas/common/model";

interface Tokens {
  inputTokens: number;
  /** Part of the input. */
  cacheReadTokens?: number;
  outputTokens: number;
}

export interface RequestSize {
  usual: Tokens;
  /** The largest output is the limit that each request sets. */
  largestInputTokens: number;
}

const size = (usualIn: number, usualOut: number, largestIn: number): RequestSize => ({
  usual: { inputTokens: usualIn, outputTokens: usualOut },
  largestInputTokens: largestIn,
});

/** Assumptions for estimates, not measurements. */
export const requestSizes: Record<Role, RequestSize> = {
  agent: {
    // A computer tool's tenth step. The prompt agent caches nothing but sends less, and costs about the same.
    usual: { inputTokens: 22_000, cacheReadTokens: 17_000, outputTokens: 400 },
    largestInputTokens: 150_000,
  },
  describer: size(5000, 3000, 40_000),
  seeder: size(6000, 3000, 60_000),
  seedJudge: size(5000, 1500, 30_000),
  refiner: size(8000, 2500, 100_000),
  panel: size(5000, 1500, 30_000),
  summarizer: size(30_000, 2000, 150_000),
  judge: size(15_000, 2000, 100_000),
  analyst: size(4000, 2000, 100_000),
};

/** Most episodes end well before their limit. */
export function usualSteps(maxSteps: number): number {
  return Math.min(maxSteps, 20);
}
