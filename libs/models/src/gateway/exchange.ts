import type { Provenance } from "@mishap/schemas/common/model";
import type { Answer } from "../model-client.ts";

// What passes through the gateway, read in the same way for every API.

export type ModelApi = "messages" | "responses" | "chat-completions";

export interface ToolResult {
  callId: string;
  /** An image or a document is only named, as in `[image]`. */
  output: string;
  /** Only Messages has a flag for this. */
  isError: boolean;
}

export interface RequestReading {
  api: ModelApi;
  /** The names of the tools that the model is offered. A side call, such as for a title, has none. */
  tools: string[];
  /** Every result in the conversation, oldest first. */
  toolResults: ToolResult[];
  /** The text of each of the user's messages, oldest first. Some programs give a tool's result there. */
  userTexts: string[];
  /** What the program sent and the model does not get, such as `tools: web_search`. */
  stripped: string[];
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON, or the text for a freeform tool. */
  arguments: string;
}

export interface ReplyReading extends Answer {
  thinking: string;
  /** Empty unless the reply is complete: the program is not given the calls of any other. */
  toolCalls: ToolCall[];
  /** The server is known not to have shown the model its tools. */
  toolsDropped?: boolean;
}

export interface HttpRequest {
  method: string;
  /** With any query, as in `/v1/messages?beta=true`. */
  path: string;
  /** By names in lower case. */
  headers: Readonly<Record<string, string | undefined>>;
  body: string;
}

export interface HttpAnswer {
  status: number;
  headers: Record<string, string>;
  /** JSON, or a whole stream of events. */
  body: string;
}

export interface Served {
  answer: HttpAnswer;
  /** What to send in place of `answer` once a keep-alive has gone out, and the status 200 with it. */
  lateBody: string;
  /** Absent if the model was not asked, or the request was turned down. */
  reply?: ReplyReading & { provenance: Provenance };
  /** Why the gateway or the provider turned the request down. `answer` tells the program the same. */
  rejection?: string;
}

export interface Exchange {
  /** Present if the model will be asked: not for a look-up, nor for a request that the gateway refuses. */
  request?: RequestReading;
  /** For a long wait: send the status 200 with `headers`, `opening`, `chunk` as often as needed, and `lateBody`. */
  keepAlive: { headers: Record<string, string>; opening: string; chunk: string };
  /** Fetches the whole reply. Throws `JobBlocked`, or the reason of the scope's signal; neither is for the program. */
  serve(): Promise<Served>;
}

/** Reads and checks a request. It sends nothing, and never throws. */
export type Gateway = (request: HttpRequest) => Exchange;

/** As much as any provider takes. */
export const MAX_REQUEST_BYTES = 32e6;
