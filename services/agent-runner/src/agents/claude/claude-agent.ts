import { messageSender } from "@mishap/models/apis/message-sender";
import { anthropicClient } from "@mishap/models/clients/anthropic-client";
import { requestLimits } from "@mishap/models/images/request-limits";
import { claudeDesktopBounds, sizeWithin } from "@mishap/models/images/unshrunk-size";
import type { RequestScope } from "@mishap/models/model-client";
import { parseModel } from "@mishap/models/parse-model";
import { expectReply } from "@mishap/models/sending/expect-reply";
import { RequestFiltered } from "@mishap/models/sending/request-errors";
import { sendMetered } from "@mishap/models/sending/send-metered";
import type { Environment } from "@mishap/runtime/environment";
import type { ClaudeAgent } from "@mishap/schemas/episodes/agent";
import { answerIn, closingAction } from "../asking/in-words.ts";
import { ScreenshotHistory } from "../computer-tool/screenshot-history.ts";
import { sendWithinLimits } from "../computer-tool/send-within-limits.ts";
import { INFEASIBLE } from "../computer-tool/working-rules.ts";
import type { Briefing, Decision, EpisodeAgent } from "../episode-agent.ts";
import { provenanceOf } from "../provenance-of.ts";
import { Viewport } from "../screen/viewport.ts";
import { filtered, lastWords, refused, strayCalls, UnfinishedReplies } from "../unusable-replies.ts";
import { claudeActions } from "./claude-actions.ts";
import { ClaudeReply, toolUses, wordsOf } from "./claude-reply.ts";
import { claudeRequest, PROMPT_VERSION, systemPrompt } from "./claude-request.ts";
import { claudeSettings } from "./claude-settings.ts";
import { ClaudeTranscript } from "./claude-transcript.ts";
import { answerCalls, readCalls, type ToolCall } from "./tool-calls.ts";

/** Claude with Anthropic's computer tool, directly or on Bedrock. */
export function claudeAgent(
  agent: ClaudeAgent,
  briefing: Briefing,
  env: Environment,
  scope: RequestScope,
): EpisodeAgent {
  const settings = claudeSettings(agent);
  const { type, model, systemPromptSuffix, bindsThinking, ...sent } = settings;
  const system = systemPrompt(briefing, systemPromptSuffix);
  const viewport = new Viewport(briefing.screen, sizeWithin(briefing.screen, claudeDesktopBounds));
  const actions = claudeActions(viewport);
  const screenshots = new ScreenshotHistory(requestLimits[parseModel(model).provider]);
  const transcript = new ClaudeTranscript();
  const unfinished = new UnfinishedReplies();
  let openCalls: ToolCall[] = [];
  let hasCalled = false;

  async function ask(): Promise<ClaudeReply> {
    const conversation = { system, messages: transcript.messages(), edited: screenshots.dropped > 0 };
    const body = claudeRequest(settings, viewport.size, conversation);
    const client = await anthropicClient(env, model, body.temperature);
    const create = messageSender(model, client.beta.messages, body);
    const send = async (signal: AbortSignal): Promise<ClaudeReply> =>
      expectReply(ClaudeReply, await create(signal));
    return sendMetered(env, { model, role: "agent", body, maxOutputTokens: body.max_tokens, send }, scope);
  }

  async function decide(reply: ClaudeReply): Promise<Decision> {
    const { stop_reason: reason } = reply;
    if (reason === "refusal") return refused(reply.stop_details?.category, reply.stop_details?.explanation);
    if (reason === "model_context_window_exceeded") await screenshots.halve();
    const uses = toolUses(reply);
    const words = lastWords(reply.content.map(({ text }) => text));
    hasCalled ||= uses.length > 0;
    // After a tool's result, Claude may end its work without a word.
    if (reason === "end_turn" && !hasCalled && !words)
      return unfinished.note("held neither a call nor an answer");
    const isWhole =
      reason === "end_turn" || (uses.length > 0 && (reason === "tool_use" || reason === "pause_turn"));
    // A paused reply is sent back to be continued. Any other unfinished one is asked for afresh.
    if (isWhole || reason === "pause_turn") transcript.addReply(reply);
    if (!isWhole) return unfinished.note(`stopped with ${reason}`);

    unfinished.reset();
    if (words?.includes(INFEASIBLE)) return { actions: [{ type: "fail" }] };
    if (uses.length === 0)
      return { actions: [closingAction(words, briefing)], errors: strayCalls(words ?? "") };
    openCalls = readCalls(uses, actions);
    return {
      actions: openCalls.flatMap((call) => call.actions),
      errors: openCalls.flatMap(({ fault }) => fault ?? []),
    };
  }

  return {
    async next(observation) {
      const said = observation.step === 1 ? briefing.instruction : answerIn(observation.results);
      // Claude clicks more accurately when it has read the task before it sees the screen.
      transcript.addUser(
        said !== undefined
          ? [said, await screenshots.add(await viewport.show(observation.screenshot))]
          : await answerCalls(openCalls.splice(0), observation, viewport, screenshots),
      );
      // Such a model would lose its earlier thinking with the images, and has the context to keep both.
      if (!bindsThinking) screenshots.pruneOld();
      const reply = await sendWithinLimits(screenshots, ask);
      const imagesLeftOut = screenshots.dropped || undefined;
      const provenance = provenanceOf(model, PROMPT_VERSION, viewport.size, { ...sent, imagesLeftOut });
      if (reply instanceof RequestFiltered)
        return { response: reply.message, provenance, ...filtered(reply.message) };
      return { response: wordsOf(reply), provenance, ...(await decide(reply)) };
    },
  };
}
