import { excerpt } from "@mishap/runtime/excerpt";
import { CallFailed } from "@mishap/schemas/call-errors";
import type { ChatReply, Message, Prompt, StructuredReply, StructuredRequest } from "../model-client.ts";
import { readReply } from "./read-reply.ts";

const TRIES = 3;
const MAX_QUOTED_CHARACTERS = 4000;

/** Asks again with the fault named. A refusal is final: the model has answered. */
export async function askUntilValid<Value>(
  request: StructuredRequest<Value>,
  send: (prompt: Prompt) => Promise<ChatReply>,
): Promise<StructuredReply<Value>> {
  const { model, prompt } = request;
  let correction: Message[] = [];
  for (let tries = 1; ; tries++) {
    const { text, finish, provenance } = await send({
      ...prompt,
      messages: [...prompt.messages, ...correction],
    });
    const raw = excerpt(text.trim() || "(empty)", MAX_QUOTED_CHARACTERS);
    if (finish === "refused") throw new CallFailed(`${model} refused to answer. Its reply: ${raw}`);
    if (finish === "filtered") throw new CallFailed(`A content filter stopped ${model}. Its reply: ${raw}`);
    const reading =
      finish === "truncated"
        ? {
            fault: `It was truncated at the limit of ${provenance.settings.maxOutputTokens} output tokens, so it must be shorter.`,
          }
        : readReply(text, request.schema);
    if ("value" in reading) return { value: reading.value, provenance };
    if (tries === TRIES) {
      throw new CallFailed(
        `${model} gave no valid reply in ${TRIES} tries. ${reading.fault}\nIts last reply: ${raw}`,
      );
    }
    correction = [
      { role: "assistant", content: raw },
      {
        role: "user",
        content: `That reply cannot be used.\n${reading.fault}\nAnswer again in full, with only a JSON object that fits the schema.`,
      },
    ];
  }
}
