import type { Environment } from "@mishap/runtime/environment";
import type { JsonObject } from "@mishap/runtime/json-in";
import { z } from "zod";
import type { Terms } from "../chat/terms.ts";
import type { RequestScope } from "../model-client.ts";
import type { Conversation, ProgramSide } from "./conversation.ts";
import type { HttpRequest, ModelApi, ReplyReading, RequestReading } from "./exchange.ts";
import type { Stripped } from "./sieve.ts";

/** A request with nothing left in it that would act outside the desktop. It names no model and no output limit. */
export interface Admitted {
  body: JsonObject;
  headers: Record<string, string>;
  /** What the program asked for. */
  maxOutputTokens: number | undefined;
}

export interface Upstream {
  env: Environment;
  model: string;
}

export type OutputTerms = Pick<Terms, "maxOutputTokens" | "tokenParameter">;

export interface Sender {
  /** As it will be sent. */
  body: JsonObject;
  send(signal: AbortSignal): Promise<unknown>;
}

export interface Fault {
  status: number;
  message: string;
  /** OpenAI's, by which its clients tell one fault from another. */
  code?: string;
}

/** The code that makes a program shorten its conversation. */
export const CONTEXT_TOO_LONG = "context_length_exceeded";

/** One API, as the gateway hears it from a program and speaks it to a provider. */
export interface ServedApi<Reply extends JsonObject = JsonObject> {
  name: ModelApi;
  /** Throws `BadRequest`. */
  admit(
    body: JsonObject,
    headers: HttpRequest["headers"],
    stripped: Stripped,
  ): Admitted & { reading: Omit<RequestReading, "api" | "stripped"> };
  programSide: ProgramSide<Reply>;
  /** The body for a program that speaks another API. */
  requestOf(conversation: Conversation<Reply>, model: string): JsonObject;
  senderFor(upstream: Upstream, request: Admitted, terms: OutputTerms): Promise<Sender>;
  /** Throws `FailedReply` for what is no reply. */
  expectReply(reply: unknown): Reply;
  /** Lists the calls even of a reply that is not complete. */
  readReply(reply: Reply, maxOutputTokens?: number): ReplyReading;
  /** For an API on which a server may keep the tools from its model in silence. */
  dropsTools?(upstream: Upstream, request: Admitted, reply: Reply, scope: RequestScope): Promise<boolean>;
  withoutCalls(reply: Reply): Reply;
  errorBody(fault: Fault): JsonObject;
  /** `asked` is the body as the program sent it. */
  streamFor(asked: JsonObject): EventStream<Reply>;
}

/** The events that answer one request. */
export interface EventStream<Reply> {
  /** Comes first, and needs no reply yet. */
  opening: string;
  keepAlive: string;
  reply(reply: Reply): string;
  fault(fault: Fault): string;
}

export function namedEvents(events: ({ type: string } & JsonObject)[]): string {
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

export const OutputLimit = z.int().min(1).optional();

/** A message or a tool's result, in any of the APIs. */
export const Parts = z.union([
  z.string(),
  z.array(z.looseObject({ type: z.string(), text: z.string().optional() })),
]);

export function textOf(content: z.infer<typeof Parts> | null | undefined): string {
  if (typeof content === "string") return content;
  const nameOf = (type: string): string => (type.includes("image") ? "image" : type);
  return (content ?? []).map(({ type, text }) => text ?? `[${nameOf(type)}]`).join("\n");
}

export function openAiError({ status, message, code }: Fault): JsonObject {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  return { error: { message, type, param: null, code: code ?? null } };
}
