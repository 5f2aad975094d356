import type { JsonObject } from "@mishap/runtime/json-in";
import type { Exchange, Served } from "./exchange.ts";
import { CONTEXT_TOO_LONG, type Fault, type ServedApi } from "./served-api.ts";

/** How one request is answered: in one piece, or as a stream. */
export interface HttpAnswers {
  keepAlive: Exchange["keepAlive"];
  reply(reply: JsonObject): Served;
  fault(fault: Fault): Served;
}

export function jsonAnswers(api: ServedApi): HttpAnswers {
  const headers = { "content-type": "application/json" };
  const served = (status: number, value: JsonObject): Served => {
    const body = JSON.stringify(value);
    return { answer: { status, headers, body }, lateBody: body };
  };
  return {
    // JSON may begin with any amount of white space.
    keepAlive: { headers, opening: "", chunk: "\n" },
    reply: (reply) => served(200, reply),
    fault: (fault) => served(fault.status, api.errorBody(fault)),
  };
}

export function streamedAnswers(api: ServedApi, asked: JsonObject): HttpAnswers {
  const stream = api.streamFor(asked);
  const { opening } = stream;
  const headers = { "content-type": "text/event-stream", "cache-control": "no-cache" };
  const served = (events: string): Served => ({
    answer: { status: 200, headers, body: opening + events },
    lateBody: events,
  });
  return {
    keepAlive: { headers, opening, chunk: stream.keepAlive },
    reply: (reply) => served(stream.reply(reply)),
    fault(fault) {
      const inStream = served(stream.fault(fault));
      // OpenAI tells of this within the stream, and Codex looks for it nowhere else.
      if (api.name === "responses" && fault.code === CONTEXT_TOO_LONG) return inStream;
      return { ...inStream, answer: jsonAnswers(api).fault(fault).answer };
    },
  };
}
