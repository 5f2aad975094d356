import type { Role } from "@mishap/schemas/common/model";
import { z } from "zod";
import { type Answer, NO_REASON } from "../model-client.ts";
import { expectReply, FailedReply } from "../sending/expect-reply.ts";

const text = z.string().nullish();
const thinking = text.catch(undefined);
const Call = z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) });
const Choice = z.object({
  // Gemini and Azure leave the message out when their filter steps in.
  message: z
    .object({
      content: text,
      refusal: text,
      reasoning: thinking,
      reasoning_content: thinking,
      tool_calls: z.array(Call).nullish().catch(undefined),
    })
    .nullish(),
  finish_reason: text,
});
const Completion = z.looseObject({ choices: z.tuple([Choice], Choice) });
const Written = z.object({ completion_tokens: z.number() });
export type Completion = z.infer<typeof Completion>;

/** The server gave up, not the model. Z.ai: network_error. DeepSeek: insufficient_system_resource. vLLM: abort. */
const serverFaults = /^(network_error|insufficient_system_resource|abort|error)$/i;

/** A reply that ends for any other reason is unfinished. */
const finishes: [RegExp, Answer["finish"]][] = [
  // Beside OpenAI's word, those of Together, of Hugging Face's TGI, and of gateways.
  [/^(stop|eos|eos_token|stop_sequence|end_turn|end)$/i, "complete"],
  // Mistral: model_length. Z.ai: model_context_window_exceeded.
  [/^(length|max_tokens|model_length|model_context_window_exceeded)$/i, "truncated"],
  // Gemini: "content_filter: PROHIBITED_CONTENT". Z.ai: sensitive.
  [/^(content_filter|sensitive$|safety$)/i, "filtered"],
  [/^refusal$/i, "refused"],
];

/** Throws for a reply that its server broke off, so that it is waited out like a 503. */
export function expectCompletion(reply: unknown): Completion {
  const completion = expectReply(Completion, reply);
  const reason = completion.choices[0].finish_reason ?? "";
  if (serverFaults.test(reason)) throw new FailedReply(`Its reply broke off with ${reason}`, { reply });
  return completion;
}

export function answerOf(completion: Completion, role: Role, maxOutputTokens: number): Answer {
  const [{ message, finish_reason: given }] = completion.choices;
  if (message?.refusal) return { text: message.refusal, finish: "refused" };
  const calls = (role === "agent" && message?.tool_calls) || [];
  const reason =
    given === "tool_calls" && calls.length > 0 ? reasonBehindCalls(completion, maxOutputTokens) : given;
  const finish = finishOf(reason);
  const content = [message?.content || [], calls.map(asWritten)].flat().join("\n");
  const thought = (message?.reasoning || message?.reasoning_content || "").trim();
  const answer = { text: content, finish, ...(role === "agent" && thought && { thinking: thought }) };
  if (finish !== "complete") return reason === "length" ? answer : { ...answer, cause: reason || NO_REASON };
  // A schema keeps a model from closing its thinking, so vLLM's reasoning parser may file the whole reply there.
  const isMisfiled = role !== "agent" && !content.trim() && thought.startsWith("{");
  return isMisfiled ? { text: thought, finish } : answer;
}

/** A server that finds a call may give that as the reason, even for a reply that ran into its limit. */
function reasonBehindCalls({ usage }: Completion, maxOutputTokens: number): string {
  return (Written.safeParse(usage).data?.completion_tokens ?? 0) < maxOutputTokens ? "stop" : "length";
}

/** No request here offers a tool, so the server has taken this call out of the reply's text. It is put back. */
function asWritten({ function: call }: z.infer<typeof Call>): string {
  const written = JSON.stringify({ name: call.name, arguments: jsonIn(call.arguments) });
  return `<tool_call>\n${written}\n</tool_call>`;
}

function jsonIn(value: unknown): unknown {
  try {
    return JSON.parse(String(value));
  } catch {
    return value;
  }
}

/** Null is OpenAI's word for a reply that has not ended. A home-made server may lack the field altogether. */
function finishOf(reason: string | null | undefined): Answer["finish"] {
  if (reason === undefined) return "complete";
  return finishes.find(([pattern]) => pattern.test(reason ?? ""))?.[1] ?? "unfinished";
}
