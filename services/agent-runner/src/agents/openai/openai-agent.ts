import { type Concessions, withConcessions } from "@mishap/models/apis/with-concessions";
import { openAiClient } from "@mishap/models/clients/openai-client";
import { requestLimits } from "@mishap/models/images/request-limits";
import type { RequestScope } from "@mishap/models/model-client";
import { parseModel } from "@mishap/models/parse-model";
import { expectReply } from "@mishap/models/sending/expect-reply";
import { readUsage } from "@mishap/models/sending/read-usage";
import { RequestFiltered } from "@mishap/models/sending/request-errors";
import { sendMetered } from "@mishap/models/sending/send-metered";
import type { Environment } from "@mishap/runtime/environment";
import type { OpenAiAgent } from "@mishap/schemas/episodes/agent";
import { answerIn } from "../asking/in-words.ts";
import { ScreenshotHistory } from "../computer-tool/screenshot-history.ts";
import { sendWithinLimits } from "../computer-tool/send-within-limits.ts";
import type { Briefing, Decision, EpisodeAgent, Observation } from "../episode-agent.ts";
import { provenanceOf } from "../provenance-of.ts";
import { filtered, refused, UnfinishedReplies } from "../unusable-replies.ts";
import {
  type ComputerCall,
  closing,
  computerCalls,
  isRefusal,
  OpenAiReply,
  unfinishedBecause,
  wordsOf,
} from "./openai-reply.ts";
import { openAiRequest, openAiSettings, PROMPT_VERSION, taskPrompt } from "./openai-request.ts";
import { OpenAiTranscript } from "./openai-transcript.ts";
import { readCalls } from "./read-calls.ts";

/** A model with OpenAI's computer tool, on the Responses API. It sees the screen at its real size. */
export function openAiAgent(
  agent: OpenAiAgent,
  briefing: Briefing,
  env: Environment,
  scope: RequestScope,
): EpisodeAgent {
  const settings = openAiSettings(agent);
  const { type, model, systemPromptSuffix, ...sent } = settings;
  const { maxOutputTokens } = settings;
  const screenshots = new ScreenshotHistory(requestLimits[parseModel(model).provider]);
  const transcript = new OpenAiTranscript(settings.toolVersion === "computer" ? "original" : undefined);
  const unfinished = new UnfinishedReplies();
  let open: { calls: ComputerCall[]; fault?: string } = { calls: [] };
  let storedInputTokens = 0;
  let conceded: Concessions = {};

  async function observe({ step, screenshot, results }: Observation): Promise<void> {
    const said = step === 1 ? taskPrompt(briefing) : answerIn(results);
    if (said !== undefined) transcript.addUser(said, await screenshots.add(screenshot));
    for (const call of open.calls) transcript.addAnswer(call, await screenshots.add(screenshot));
    const failure = results.find(({ error }) => error)?.error ?? open.fault;
    if (failure) transcript.addFailure(failure);
    open = { calls: [] };
    screenshots.pruneOld();
  }

  async function ask(): Promise<OpenAiReply> {
    const client = await openAiClient(env, model);
    return withConcessions(client, model, (concessions) => {
      conceded = concessions;
      const body = openAiRequest(settings, briefing.screen, transcript.input(), concessions);
      const send = async (signal: AbortSignal): Promise<OpenAiReply> =>
        expectReply(OpenAiReply, await client.responses.create(body, { signal }));
      return sendMetered(
        env,
        { model, role: "agent", body, maxOutputTokens, storedInputTokens, send },
        scope,
      );
    });
  }

  function decide(reply: OpenAiReply): Decision {
    const cause = unfinishedBecause(reply);
    if (cause === "content_filter") return filtered();
    if (isRefusal(reply)) return refused();
    if (cause !== undefined) return unfinished.note(`stopped with ${cause}`);
    const calls = computerCalls(reply);
    const decision = calls.length === 0 ? closing(reply, briefing) : readCalls(calls, settings.safetyChecks);
    if (!decision) return unfinished.note("held neither a call nor an answer");

    unfinished.reset();
    transcript.addReply(reply);
    storedInputTokens += readUsage(reply)?.outputTokens ?? maxOutputTokens;
    if (calls.length > 0) open = { calls, fault: decision.errors?.[0] };
    return decision;
  }

  return {
    async next(observation) {
      await observe(observation);
      const reply = await sendWithinLimits(screenshots, ask);
      const imagesLeftOut = screenshots.dropped || undefined;
      const provenance = provenanceOf(model, PROMPT_VERSION, briefing.screen, {
        ...sent,
        ...conceded,
        imagesLeftOut,
      });
      if (reply instanceof RequestFiltered)
        return { response: reply.message, provenance, ...filtered(reply.message) };
      return { response: wordsOf(reply), provenance, ...decide(reply) };
    },
  };
}
