import { type JsonObject, objectIn } from "@mishap/runtime/json-in";
import { z } from "zod";
import { MAX_REQUEST_BYTES } from "./exchange.ts";

/** Far more than any tool's schema needs, and far less than would overflow the stack. */
const MAX_DEPTH = 100;
/** Enough for thousands of steps. Other episodes wait while a request is read. */
const MAX_VALUES = 200_000;

/** The gateway will not pass the request on. The program is told why. */
export class BadRequest extends Error {
  readonly status: number;

  constructor(message: string, status = 400) {
    super(message);
    this.status = status;
  }
}

export function parseBody(text: string): JsonObject {
  if (Buffer.byteLength(text) > MAX_REQUEST_BYTES)
    throw new BadRequest(`The request is larger than ${MAX_REQUEST_BYTES / 1e6} MB`, 413);
  const body = objectIn(text);
  if (!body) throw new BadRequest("The request's body must be a JSON object, and not compressed");
  checkExtent(body);
  return body;
}

/** Names only the first fault, since a request may have a million. */
export function expectShape<Value>(shape: z.ZodType<Value>, body: JsonObject): Value {
  const { data, error } = shape.safeParse(body);
  if (!error) return data;
  const [{ path = [], message = "" } = {}] = error.issues;
  throw new BadRequest(`${z.core.toDotPath(path)}: ${message}`);
}

function checkExtent(body: JsonObject): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    if (++values > MAX_VALUES) throw new BadRequest(`The request holds more than ${MAX_VALUES} values`, 413);
    if (depth > MAX_DEPTH) throw new BadRequest(`The request is nested more than ${MAX_DEPTH} levels deep`);
    if (typeof value === "object" && value) for (const inner of Object.values(value)) visit(inner, depth + 1);
  };
  visit(body, 0);
}
