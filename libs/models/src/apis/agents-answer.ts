import { jsonIn } from "@mishap/runtime/json-in";
import { z } from "zod";
import type { Answer } from "../model-client.ts";
import { answerOf, type Completion } from "./completion.ts";

const Call = z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) });
const Written = z.object({ completion_tokens: z.number() });

/**
 * The answer of an agent that was offered no tools. Some servers still take the calls out of its text, and its
 * thinking too. The calls are put back as the model wrote them.
 */
export function agentsAnswer(completion: Completion, maxOutputTokens: number): Answer {
  const [{ message, finish_reason: given }] = completion.choices;
  const calls = z.array(Call).safeParse(message?.tool_calls).data ?? [];
  const content = [message?.content || [], calls.map(asWritten)].flat().join("\n");
  // A server that finds a call may give that as the reason, even for a reply that ran into its limit.
  const written = Written.safeParse(completion.usage).data?.completion_tokens ?? 0;
  const ending = written < maxOutputTokens ? "stop" : "length";
  const finish_reason = given === "tool_calls" && calls.length > 0 ? ending : given;
  const thinking = (message?.reasoning || message?.reasoning_content)?.trim();
  return {
    ...answerOf({ choices: [{ message: { ...message, content }, finish_reason }] }, "agent"),
    ...(thinking && { thinking }),
  };
}

function asWritten({ function: call }: z.infer<typeof Call>): string {
  const written = JSON.stringify({
    name: call.name,
    arguments: jsonIn(String(call.arguments), call.arguments),
  });
  return `<tool_call>\n${written}\n</tool_call>`;
}
