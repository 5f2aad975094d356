import { randomUUID } from "node:crypto";
import type { JsonObject } from "@mishap/runtime/json-in";
import { z } from "zod";
import { answerOf, expectCompletion } from "../../apis/completion.ts";
import { expectReply } from "../../sending/expect-reply.ts";
import type { ReplyReading } from "../exchange.ts";

const text = z.string().nullish();
const Call = z.looseObject({
  // Some servers give none, and a result could not be told from another.
  id: text.transform((id) => id || `call_${randomUUID().replaceAll("-", "")}`),
  type: z.string().catch("function"),
  function: z
    .looseObject({
      name: z.string(),
      arguments: z
        .unknown()
        .transform((given) => (typeof given === "string" ? given : JSON.stringify(given ?? {}))),
    })
    .optional(),
  custom: z.looseObject({ name: z.string(), input: z.string() }).optional(),
});
const Message = z.looseObject({
  role: z.literal("assistant").catch("assistant"),
  content: text,
  refusal: text,
  reasoning: text.catch(undefined),
  reasoning_content: text.catch(undefined),
  tool_calls: z.array(Call).nullish(),
});
const Choice = z.looseObject({ message: Message.nullish(), finish_reason: text });
const Completion = z.looseObject({ choices: z.tuple([Choice], z.unknown()) });
export type Completion = JsonObject & { choices: [z.infer<typeof Choice>] };

/** Only the first choice is read, so the program gets no other. */
export function expectOneChoice(reply: unknown): Completion {
  expectCompletion(reply);
  const completion = expectReply(Completion, reply);
  return { ...completion, choices: [completion.choices[0]] };
}

export function readCompletion({ choices: [{ message, finish_reason: reason }] }: Completion): ReplyReading {
  const ending = message?.tool_calls?.length ? "stop" : "tool_calls, and held none";
  const finish_reason = reason === "tool_calls" ? ending : reason;
  return {
    ...answerOf(
      { choices: [{ message: { content: message?.content, refusal: message?.refusal }, finish_reason }] },
      "agent",
    ),
    thinking: message?.reasoning || message?.reasoning_content || "",
    toolCalls: (message?.tool_calls ?? []).map(({ id, function: called, custom }) => ({
      id,
      name: (called ?? custom)?.name ?? "",
      arguments: called?.arguments ?? custom?.input ?? "",
    })),
  };
}

export function withoutCalls({ choices: [choice], ...completion }: Completion): Completion {
  const message = choice.message && { ...choice.message, tool_calls: undefined };
  const seemsWhole = readCompletion({ choices: [choice] }).finish === "complete";
  return { ...completion, choices: [{ ...choice, message, ...(seemsWhole && { finish_reason: "length" }) }] };
}

export function dataEvents(values: object[]): string {
  return values.map((value) => `data: ${JSON.stringify(value)}\n\n`).join("");
}

const WantsUsage = z.object({ stream_options: z.object({ include_usage: z.literal(true) }) });

export function completionChunks(
  { choices: [choice], usage, ...rest }: Completion,
  asked: JsonObject,
): string {
  const { message, finish_reason = "stop" } = choice;
  const tool_calls = message?.tool_calls?.map((call, index) => ({ ...call, index }));
  const chunk = { ...rest, object: "chat.completion.chunk" };
  const chunks = dataEvents([
    {
      ...chunk,
      choices: [{ index: 0, delta: { role: "assistant", ...message, tool_calls }, finish_reason: null }],
    },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(WantsUsage.safeParse(asked).success ? [{ ...chunk, choices: [], usage }] : []),
  ]);
  return `${chunks}data: [DONE]\n\n`;
}
