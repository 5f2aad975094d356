import { z } from "zod";
import { MAX_REQUEST_BYTES } from "./exchange.ts";

export type JsonObject = Record<string, unknown>;

/** Far more than any tool's schema needs, and far less than would overflow the stack. */
const MAX_DEPTH = 100;

/** The gateway will not pass the request on. The program is told why. */
export class BadRequest extends Error {
  readonly status: number;

  constructor(message: string, status = 400) {
    super(message);
    this.status = status;
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for any other text. */
export function objectIn(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function parseBody(text: string): JsonObject {
  if (Buffer.byteLength(text) > MAX_REQUEST_BYTES)
    throw new BadRequest(`The request is larger than ${MAX_REQUEST_BYTES / 1e6} MB`, 413);
  const body = objectIn(text);
  if (!body) throw new BadRequest("The request's body must be a JSON object, and not compressed");
  if (isDeeperThan(MAX_DEPTH, body))
    throw new BadRequest(`The request is nested more than ${MAX_DEPTH} levels deep`);
  return body;
}

/** Names only the first fault, since a request may have a million. */
export function expectShape<Value>(shape: z.ZodType<Value>, body: JsonObject): Value {
  const { data, error } = shape.safeParse(body);
  if (!error) return data;
  const [{ path = [], message = "" } = {}] = error.issues;
  throw new BadRequest(`${z.core.toDotPath(path)}: ${message}`);
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
