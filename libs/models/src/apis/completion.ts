import type { Role } from "@mishap/schemas/common/model";
import { z } from "zod";
import { type Answer, NO_REASON } from "../model-client.ts";
import { expectReply, FailedReply } from "../sending/expect-reply.ts";

const text = z.string().nullish();
const thinking = text.catch(undefined);
const Choice = z.object({
  // Gemini and Azure leave the message out when their filter steps in.
  message: z
    .object({
      content: text,
      refusal: text,
      reasoning: thinking,
      reasoning_content: thinking,
      tool_calls: z.unknown().optional(),
    })
    .nullish(),
  finish_reason: text,
});
const Completion = z.looseObject({ choices: z.tuple([Choice], Choice) });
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

export function answerOf({ choices: [{ message, finish_reason: reason }] }: Completion, role: Role): Answer {
  if (message?.refusal) return { text: message.refusal, finish: "refused" };
  const finish = finishOf(reason);
  const content = message?.content ?? "";
  if (finish !== "complete") {
    return { text: content, finish, ...(reason !== "length" && { cause: reason || NO_REASON }) };
  }
  // A schema keeps a model from closing its thinking, so vLLM's reasoning parser may file the whole reply there.
  const thought = (message?.reasoning || message?.reasoning_content || "").trim();
  const isMisfiled = role !== "agent" && !content.trim() && thought.startsWith("{");
  return { text: isMisfiled ? thought : content, finish };
}

/** Null is OpenAI's word for a reply that has not ended. A home-made server may lack the field altogether. */
function finishOf(reason: string | null | undefined): Answer["finish"] {
  if (reason === undefined) return "complete";
  return finishes.find(([pattern]) => pattern.test(reason ?? ""))?.[1] ?? "unfinished";
}
