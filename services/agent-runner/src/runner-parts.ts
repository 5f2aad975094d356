import type { BlobStore } from "@mishap/blobs/blob-store";
import type { ServiceContext } from "@mishap/bus/bus";
import type { Requests } from "@mishap/bus/requests";
import { DEFAULT_COMMAND_SECONDS } from "@mishap/guest/shell/guest-shell";
import { createModelClient } from "@mishap/models/create-model-client";
import { EvaluatorInstallation } from "@mishap/osworld/scoring/evaluators/installation";
import { DownloadCache, type DownloadIndex } from "@mishap/osworld/setup/download-cache";
import { positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import { readPatienceMs } from "@mishap/runtime/failures/wait-out";
import { guardedFetch } from "@mishap/runtime/network/guarded-fetch";
import { NetworkPolicy } from "@mishap/runtime/network/network-policy";
import { findDownload, noteDownload } from "@mishap/schemas/subjects/desktop-registry";
import { z } from "zod";
import { ProgramCache } from "./agents/cli/programs/program-cache.ts";
import type { AgentParts } from "./agents/create-agent.ts";
import { AgentTokens } from "./agents/http/agent-tokens.ts";

/** What the runner's handlers are built from. */
export interface RunnerParts {
  requests: Requests;
  blobs: BlobStore;
  downloads: DownloadCache;
  evaluators: EvaluatorInstallation;
  programs: ProgramCache;
  agents: AgentParts;
  /** How long an episode waits, after its last step, for what the agent started. */
  restLimitMs: number;
  /** After how long a `shell` action is stopped. */
  commandSeconds: number;
}

export function createRunnerParts({ env, bus, blobs }: ServiceContext): RunnerParts {
  const { MISHAP_AGENT_TOKENS, MISHAP_AGENT_TIMEOUT_SECONDS, MISHAP_REST_SECONDS, MISHAP_COMMAND_SECONDS } =
    readEnvironment(env, {
      MISHAP_AGENT_TOKENS: z.string().default(""),
      MISHAP_AGENT_TIMEOUT_SECONDS: positiveInteger.max(86_400).default(300),
      MISHAP_REST_SECONDS: positiveInteger.max(3600).default(30),
      MISHAP_COMMAND_SECONDS: positiveInteger.max(3600).default(DEFAULT_COMMAND_SECONDS),
    });
  const fetch = guardedFetch(new NetworkPolicy(env));
  const tokens = new AgentTokens(MISHAP_AGENT_TOKENS);
  return {
    requests: bus.requests,
    blobs,
    downloads: new DownloadCache(downloadIndex(bus.requests), blobs, fetch, readPatienceMs(env)),
    evaluators: new EvaluatorInstallation(env),
    programs: new ProgramCache(env),
    restLimitMs: MISHAP_REST_SECONDS * 1000,
    commandSeconds: MISHAP_COMMAND_SECONDS,
    agents: {
      env,
      models: createModelClient(env),
      http: { fetch, tokens, timeoutMs: MISHAP_AGENT_TIMEOUT_SECONDS * 1000 },
    },
  };
}

/** The coordinator's record of downloads, which all replicas share and an imported cache fills. */
function downloadIndex(requests: Requests): DownloadIndex {
  return {
    find: async (url, signal) => (await requests.insist(findDownload, { url }, signal)).blob,
    note: async (url, blob, signal) => void (await requests.insist(noteDownload, { url, blob }, signal)),
  };
}
