import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";
import type { Memory } from "./memory.ts";

export interface SeenImage {
  bytes: Buffer;
  format: string;
  width: number;
  height: number;
}

/** A request as any provider would understand it. */
export interface ModelRequest {
  provider: string;
  /** Without the provider. */
  model: string;
  /** Anthropic's format has no name, so there it is the schema's `title`. */
  schemaName?: string;
  schema?: object;
  /** The system prompt and every message. */
  text: string;
  images: SeenImage[];
  /** The system prompt comes first, with the role `system`. */
  messages: { role: string; text: string; images: SeenImage[] }[];
  /** The names of the functions on offer. */
  tools: string[];
  /** What the functions gave, oldest first. */
  toolResults: { callId: string; output: string }[];
  /** For a request with a computer tool: its tokens, and how many the simulated cache read and wrote. */
  usage?: { inputTokens: number; cacheReadTokens: number; cacheWriteTokens: number };
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

/** One wire format. */
export interface FakeApi {
  path: RegExp;
  /** Throws a `Violation` for whatever the real API would turn down. */
  read(incoming, memory: Memory): Promise<Omit<ModelRequest, "provider" | "headers" | "body">>;
  replyBody(outcome, request: ModelRequest, memory: Memory): object;
  errorBody(error: { status: number; message: string; code?: string }, provider: string): object;
}

export class Violation extends Error {
  status: number;

  constructor(message: string, status = 400) {
    super(message);
    this.status = status;
  }
}

export function demand(condition: unknown, message: string, status = 400): asserts condition {
  if (!condition) throw new Violation(message, status);
}

export function parseBody<Body>(shape: z.ZodType<Body>, body: unknown): Body {
  const parsed = shape.safeParse(body);
  if (!parsed.success) throw new Violation(z.prettifyError(parsed.error));
  return parsed.data;
}

export function viewOf(messages: ModelRequest["messages"]) {
  const text = messages.map((message) => message.text).join("\n\n");
  demand(text.isWellFormed(), "The request body is not valid JSON: no low surrogate in string");
  return {
    messages,
    text,
    images: messages.flatMap((message) => message.images),
    tools: [],
    toolResults: [],
  };
}

/** Four characters a token, and 85 tokens an image, unless the request has a computer tool or the test scripts the usage. */
export function usageOf({ text, usage }, request: ModelRequest) {
  return {
    inputTokens: Math.ceil(request.text.length / 4) + 85 * request.images.length,
    outputTokens: Math.ceil(text.length / 4),
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    reasoningTokens: 0,
    ...request.usage,
    ...usage,
  };
}
