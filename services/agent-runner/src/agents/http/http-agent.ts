import { text } from "node:stream/consumers";
import type { CallContext } from "@mishap/bus/call-context";
import { retryAfterMs } from "@mishap/models/sending/retry-after-ms";
import { awakeTimeout } from "@mishap/runtime/awake-clock";
import { POLITE } from "@mishap/runtime/failures/backoff";
import {
  type FailureKind,
  kindOf,
  kindOfStatus,
  neverConnected,
  withRemedy,
} from "@mishap/runtime/failures/failure-kind";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import type { GuardedFetch } from "@mishap/runtime/network/guarded-fetch";
import { limitBytes } from "@mishap/runtime/network/limit-bytes";
import { CallFailed, JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import type { HttpAgent } from "@mishap/schemas/episodes/agent";
import {
  type AnyEpisodeAgent,
  type Briefing,
  type Observation,
  outcomeOf,
  type ShellObservation,
  type Turn,
} from "../episode-agent.ts";
import { oneCommandAStep } from "../one-command-a-step.ts";
import type { AgentTokens } from "./agent-tokens.ts";
import { parseAgentReply } from "./parse-agent-reply.ts";

const MAX_REPLY_BYTES = 1024 * 1024;
/** Each says that the request was turned away. After any other failure, the agent may have taken the step. */
const TURNED_AWAY = [408, 425, 429, 503];

export interface HttpAgentParts {
  fetch: GuardedFetch;
  tokens: AgentTokens;
  timeoutMs: number;
}

/**
 * The user's own agent, asked once per step. It may keep state, so a step that it may have taken is never sent
 * again: the `Outage` ends this attempt, and the episode is played anew.
 */
export function httpAgent(
  { url, a11yTree, screen }: HttpAgent,
  { instruction }: Briefing,
  parts: HttpAgentParts,
  { claimId, signal, patienceMs, logger }: CallContext,
): AnyEpisodeAgent {
  async function ask({ step, results }: ShellObservation, sight: object): Promise<Turn> {
    const request = {
      episodeId: claimId,
      step,
      instruction,
      ...sight,
      ...(step > 1 && { results: results.map(outcomeOf) }),
    };
    const answer = await waitOut(
      async () => {
        const sent = await post(url, request, parts, signal);
        if ("failure" in sent && !sent.mayHaveArrived) throw sent.failure;
        return sent;
      },
      { signal, patienceMs, logger, pace: POLITE },
    );
    if ("failure" in answer) throw answer.failure;
    return parseAgentReply(answer.body);
  }

  if (screen === false)
    return { worksInShell: true, next: oneCommandAStep((seen) => ask(seen, { screenshot: null })) };
  return {
    next: oneCommandAStep(async (seen: Observation) =>
      ask(seen, {
        screenshot: seen.screenshot.toString("base64"),
        ...(a11yTree && { a11yTree: (await seen.accessibilityTree()).xml }),
      }),
    ),
  };
}

async function post(
  url: string,
  request: object,
  { fetch, tokens, timeoutMs }: HttpAgentParts,
  signal: AbortSignal,
): Promise<{ body: string } | { failure: Error; mayHaveArrived: boolean }> {
  const token = tokens.for(url);
  const { host } = new URL(url);
  using timeout = awakeTimeout(timeoutMs);
  try {
    const {
      ok,
      status,
      headers,
      body: stream,
    } = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(request),
      signal: AbortSignal.any([signal, timeout.signal]),
    });
    const body = await text(limitBytes(stream, MAX_REPLY_BYTES));
    if (ok) return { body };
    // Error pages often echo a request's headers, and they are stored with the episode.
    const shown = JSON.stringify((token ? body.replaceAll(token, "…") : body).slice(0, 200));
    const reason = `The agent answered HTTP ${status}: ${shown}`;
    const kind = kindOfStatus(status);
    const remedy = `Give ${host} its token in MISHAP_AGENT_TOKENS, then resume the job.`;
    const failure = failureOfKind(
      kind,
      kind === "operator" ? `${reason}. ${remedy}` : reason,
      retryAfterMs(new Headers([...headers]), ""),
    );
    return { failure, mayHaveArrived: !TURNED_AWAY.includes(status) };
  } catch (error) {
    signal.throwIfAborted();
    const cause = timeout.signal.aborted ? new Outage(`no answer within ${timeoutMs / 1000} s`) : error;
    const reason = `The request to the agent at ${host} failed: ${withRemedy(cause)}`;
    return { failure: failureOfKind(kindOf(cause), reason), mayHaveArrived: !neverConnected(cause) };
  }
}

function failureOfKind(kind: FailureKind | undefined, reason: string, retryAfterMs?: number): Error {
  if (kind === "passing") return new Outage(reason, { retryAfterMs });
  return kind === "operator" ? new JobBlocked(reason) : new CallFailed(reason);
}
