import { ReadableStream } from "node:stream/web";
import type { APIPromise } from "@anthropic-ai/sdk";
import { errorMessage } from "@mishap/runtime/error-message";
import { parseModel } from "../parse-model.ts";
import { FailedReply } from "../sending/expect-reply.ts";
import { FormRefused } from "../sending/request-errors.ts";

/** What Anthropic's SDK reckons can be written in ten minutes. Above this, it asks for a stream. */
const MOST_UNSTREAMED_TOKENS = 21_333;

type Events = AsyncIterable<{ message?: object }>;

/** A client's `messages` or `beta.messages`. */
interface Messages<Body> {
  create(body: Body & { stream?: boolean }, options: { signal: AbortSignal }): APIPromise<unknown>;
}

/**
 * Each send gives a whole message, or throws. A long one is streamed, since networks drop a connection that is silent
 * for minutes. Bedrock's is not: its streams need a permission of their own, which an account may lack.
 */
export function messageSender<Body extends { max_tokens: number }>(
  model: string,
  messages: Messages<Body>,
  body: Body,
): (signal: AbortSignal) => Promise<unknown> {
  let streams = body.max_tokens > MOST_UNSTREAMED_TOKENS && parseModel(model).provider !== "bedrock";
  return (signal) => {
    if (!streams) return messages.create(body, { signal });
    return streamMessage(messages, body, signal).catch((error) => {
      streams = !refusesStreams(error);
      throw streams ? error : new FormRefused(errorMessage(error));
    });
  };
}

/** Gateways word it freely, but name the feature. With any other status, a stream was tried and failed. */
function refusesStreams(error: unknown): boolean {
  const { status = 0 } = error as { status?: number };
  return [400, 422, 501].includes(status) && /\bstream(s|ing)?\b/i.test(errorMessage(error));
}

async function streamMessage<Body>(
  messages: Messages<Body>,
  body: Body,
  signal: AbortSignal,
): Promise<unknown> {
  const { BetaMessageStream } = await import("@anthropic-ai/sdk/lib/BetaMessageStream");
  const { data, response } = await messages.create({ ...body, stream: true }, { signal }).withResponse();
  // A gateway may answer with the message in one piece, or with an error.
  if (response.headers.get("content-type")?.includes("json")) return response.json();

  const lines = ReadableStream.from(eventLines(data as Events));
  const stream = BetaMessageStream.fromReadableStream(lines as globalThis.ReadableStream);
  let hasBegun = false;
  stream.once("streamEvent", () => {
    hasBegun = true;
  });
  return stream.finalMessage().catch((error) => {
    const isErrorEvent = error.error !== undefined;
    throw hasBegun && !isErrorEvent ? new FailedReply(`Its reply broke off: ${errorMessage(error)}`) : error;
  });
}

/** The SDK fails on a stream that reports no usage, as a home-made server's may. */
async function* eventLines(events: Events): AsyncGenerator<Buffer> {
  for await (const event of events) {
    const message = event.message && { usage: {}, ...event.message };
    yield Buffer.from(`${JSON.stringify({ usage: {}, ...event, message })}\n`);
  }
}
