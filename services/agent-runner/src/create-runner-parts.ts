import type { ServiceContext } from "@mishap/bus/service";
import { createModelClient } from "@mishap/models/create-model-client";
import { DownloadCache } from "@mishap/osworld/setup/download-cache";
import { positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import { readPatienceMs } from "@mishap/runtime/failures/wait-out";
import { guardedFetch } from "@mishap/runtime/network/guarded-fetch";
import { NetworkPolicy } from "@mishap/runtime/network/network-policy";
import { z } from "zod";
import { AgentTokens } from "./agents/http/agent-tokens.ts";
import { downloadIndex } from "./download-index.ts";
import type { RunnerParts } from "./runner-parts.ts";

export function createRunnerParts({ env, bus, blobs }: ServiceContext): RunnerParts {
  const { MISHAP_AGENT_TOKENS, MISHAP_AGENT_TIMEOUT_SECONDS, MISHAP_REST_SECONDS } = readEnvironment(env, {
    MISHAP_AGENT_TOKENS: z.string().default(""),
    MISHAP_AGENT_TIMEOUT_SECONDS: positiveInteger.max(86_400).default(300),
    MISHAP_REST_SECONDS: positiveInteger.max(3600).default(30),
  });
  const fetch = guardedFetch(new NetworkPolicy(env));
  const tokens = new AgentTokens(MISHAP_AGENT_TOKENS);
  return {
    requests: bus.requests,
    blobs,
    downloads: new DownloadCache(downloadIndex(bus.requests), blobs, fetch, readPatienceMs(env)),
    restLimitMs: MISHAP_REST_SECONDS * 1000,
    agents: {
      env,
      models: createModelClient(env),
      http: { fetch, tokens, timeoutMs: MISHAP_AGENT_TIMEOUT_SECONDS * 1000 },
    },
  };
}
