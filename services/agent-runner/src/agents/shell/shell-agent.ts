import { NO_REASON, type RequestScope } from "@mishap/models/model-client";
import { ToolConversation, type ToolReply } from "@mishap/models/tools/tool-conversation";
import type { Environment } from "@mishap/runtime/environment";
import type { ShellAgent } from "@mishap/schemas/episodes/agent";
import { answerIn, closingAction } from "../asking/in-words.ts";
import { INFEASIBLE } from "../computer-tool/working-rules.ts";
import type { Briefing, Decision, ShellEpisodeAgent } from "../episode-agent.ts";
import { oneCommandAStep } from "../one-command-a-step.ts";
import {
  checkServer,
  filtered,
  lastWords,
  neverSawTools,
  refused,
  strayCalls,
  strayCommands,
  UnfinishedReplies,
} from "../unusable-replies.ts";
import { answerCalls, faultsOf, type ReadCall, readCalls } from "./shell-calls.ts";
import { PROMPT_VERSION, systemPrompt, tools } from "./shell-prompt.ts";

const callWasText =
  "That reply held a call written as text, so nothing was run. Call the tool itself, or say that you have finished.";

/** Any model that calls tools, with one that runs commands. */
export function shellAgent(
  { type, systemPromptSuffix, ...choice }: ShellAgent,
  briefing: Briefing,
  env: Environment,
  scope: RequestScope,
): ShellEpisodeAgent {
  const prompt = {
    version: PROMPT_VERSION,
    system: systemPrompt(briefing, systemPromptSuffix),
    tools: tools.map(({ action, ...tool }) => tool),
  };
  const conversation = new ToolConversation(choice, prompt, env, scope);
  const unfinished = new UnfinishedReplies();
  let openCalls: ReadCall[] = [];
  let hasCalled = false;
  conversation.say(briefing.instruction);

  function decide({ finish, cause, text, toolCalls, toolsDropped }: ToolReply): Decision {
    if (finish === "refused") return refused(cause, text);
    if (finish === "filtered") return filtered(cause);
    if (toolsDropped) return neverSawTools();
    if (finish !== "complete")
      return unfinished.note(
        `stopped with ${cause ?? (finish === "truncated" ? "its token limit" : NO_REASON)}`,
      );
    if (toolCalls.length === 0) return close(lastWords([text]));

    unfinished.reset();
    hasCalled = true;
    openCalls = readCalls(toolCalls);
    return {
      actions: openCalls.flatMap(({ action }) => action ?? []),
      errors: faultsOf(openCalls, toolCalls),
    };
  }

  function close(words: string | undefined): Decision {
    // After a tool's result, a model may end its work without a word.
    if (!words)
      return hasCalled
        ? { actions: [{ type: "done" }] }
        : unfinished.note("held neither a call nor an answer");
    const [stray] = strayCalls(words);
    if (stray) {
      conversation.say(callWasText);
      const { ending } = unfinished.note(`wrote its call as text. ${checkServer}`);
      return { actions: [], errors: [`${stray}. ${checkServer}`], ending };
    }
    unfinished.reset();
    const action = words.includes(INFEASIBLE) ? ({ type: "fail" } as const) : closingAction(words, briefing);
    return { actions: [action], errors: hasCalled || action.type !== "done" ? [] : strayCommands(words) };
  }

  return {
    worksInShell: true,
    next: oneCommandAStep(async ({ results }) => {
      const answer = answerIn(results);
      if (openCalls.length > 0) conversation.answer(answerCalls(openCalls.splice(0), results));
      else if (answer !== undefined) conversation.say(answer);
      const reply = await conversation.next();
      const response = [reply.thinking, reply.text].filter(Boolean).join("\n\n");
      return { response, provenance: reply.provenance, ...decide(reply) };
    }),
  };
}
