import { excerpt } from "@mishap/runtime/excerpt";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import { withSettings } from "@mishap/schemas/common/model-choice";
import {
  type ChatReply,
  type ChatRequest,
  type Message,
  NO_REASON,
  type StructuredReply,
  type StructuredRequest,
} from "../model-client.ts";
import { outputLimit, raisedLimit } from "../output-limit.ts";
import { readReply } from "./read-reply.ts";

const TRIES = 3;
const MAX_QUOTED_CHARACTERS = 4000;

/** The truncated reply is not quoted: what ran out may have been a small model's context. */
const askForLess: Message = {
  role: "user",
  content: "An earlier reply to this was truncated before its end. Keep each text field brief.",
};

/** Asks again with the fault named, and after a truncation with more room. A refusal is final: the model has answered. */
export async function askUntilValid<Value>(
  request: StructuredRequest<Value>,
  send: (request: ChatRequest) => Promise<ChatReply>,
): Promise<StructuredReply<Value>> {
  const { role, prompt } = request;
  const { model } = withSettings(request.model);
  let { maxOutputTokens = outputLimit(role, request.model) } = request;
  let correction: Message[] = [];
  for (let tries = 1; ; tries++) {
    const { text, finish, cause, provenance } = await send({
      ...request,
      maxOutputTokens,
      prompt: { ...prompt, messages: [...prompt.messages, ...correction] },
    });
    const raw = excerpt(text.trim() || "(empty)", MAX_QUOTED_CHARACTERS);
    const why = cause && cause !== text ? ` (${cause})` : "";
    if (finish === "refused") throw new CallFailed(`${model} refused to answer${why}. Its reply: ${raw}`);
    if (finish === "filtered")
      throw new CallFailed(`A content filter stopped ${model}${why}. Its reply: ${raw}`);
    const truncated = finish === "truncated";
    const limit = provenance.settings.maxOutputTokens;
    const ending = cause
      ? `It stopped with ${cause}.`
      : `It was truncated, with maxOutputTokens at ${limit}.`;
    // Some servers never say why a reply ended. One that ends in JSON which parses is whole, and no draft.
    const isReadable = finish === "complete" || (cause === NO_REASON && /(\}|```)$/.test(text.trimEnd()));
    const reading = isReadable ? readReply(text, request.schema) : { fault: ending };
    if ("value" in reading) return { value: reading.value, provenance };
    if (tries === TRIES) {
      throw new CallFailed(
        `${model} gave no valid reply in ${TRIES} tries. ${reading.fault}\nIts last reply: ${raw}`,
      );
    }
    // A server that has lowered the limit, or whose context is full, has no more room to give.
    if (truncated && !cause && limit === maxOutputTokens)
      maxOutputTokens = raisedLimit(request.model, maxOutputTokens);
    if (truncated) correction = [askForLess];
    else if (isReadable) correction = askToMend(raw, reading.fault);
  }
}

function askToMend(reply: string, fault: string): Message[] {
  return [
    { role: "assistant", content: reply },
    {
      role: "user",
      content: `That reply cannot be used.\n${fault}\nAnswer again in full, with only a JSON object that fits the schema.`,
    },
  ];
}
