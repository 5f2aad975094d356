import type { Role } from "@mishap/schemas/common/model";
import { type Agent, worksInShell } from "@mishap/schemas/episodes/agent";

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
const requestSizes: Record<Role, RequestSize> = {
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
  user: size(1000, 300, 40_000),
};

/** No request holds an image. A flood of output can still make one as large as any. */
const inShell: Partial<Record<Role, Tokens>> = {
  agent: { inputTokens: 6000, cacheReadTokens: 4500, outputTokens: 400 },
  summarizer: { inputTokens: 7000, outputTokens: 2000 },
  judge: { inputTokens: 11_000, outputTokens: 2000 },
};

/** An installed agent's system prompt and tools, which open each of its requests and so come from the cache. */
const PROGRAM_TOKENS = 20_000;

/** What a request that shows an episode may hold at the first step, and more for each step. */
const OPENING_TOKENS = 60_000;
const TOKENS_PER_STEP = 4500;

/** `agent` is the one whose episode the request plays or judges, where that is known. */
export function requestSize(role: Role, maxSteps: number, agent?: Agent): RequestSize {
  const usual = (agent && worksInShell(agent) && inShell[role]) || requestSizes[role].usual;
  const growsWithSteps = role === "agent" || role === "summarizer";
  const largestInputTokens = Math.min(
    requestSizes[role].largestInputTokens,
    growsWithSteps ? OPENING_TOKENS + maxSteps * TOKENS_PER_STEP : Number.POSITIVE_INFINITY,
  );
  if (role !== "agent" || typeof agent !== "object" || agent.type !== "cli")
    return { usual, largestInputTokens };
  const { inputTokens, cacheReadTokens = 0, outputTokens } = usual;
  return {
    usual: {
      inputTokens: inputTokens + PROGRAM_TOKENS,
      cacheReadTokens: cacheReadTokens + PROGRAM_TOKENS,
      outputTokens,
    },
    largestInputTokens: largestInputTokens + PROGRAM_TOKENS,
  };
}

/** Most episodes end well before their limit. */
export function usualSteps(maxSteps: number): number {
  return Math.min(maxSteps, 20);
}
