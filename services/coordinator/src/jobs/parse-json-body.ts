import { errorMessage } from "@mishap/runtime/error-message";
import { InvalidInput } from "./refusals.ts";

const MAX_DEPTH = 64;
const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** An empty body is no body, as clients send with the routes that need none. */
export function parseJsonBody(body: Buffer): unknown {
  if (nestsTooDeeply(body))
    throw new InvalidInput([{ field: "", message: `The body is nested more than ${MAX_DEPTH} deep` }]);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(body);
    return text.trim() === "" ? undefined : JSON.parse(text);
  } catch (error) {
    throw new InvalidInput([{ field: "", message: `The body is not JSON in UTF-8: ${errorMessage(error)}` }]);
  }
}

/** Looks before parsing, so that such a body costs next to nothing. */
function nestsTooDeeply(body: Buffer): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < body.length; index++) {
    const byte = body[index];
    if (byte === QUOTE) inString = !inString;
    else if (inString) index += Number(byte === BACKSLASH);
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
    else if ((byte === OPEN_ARRAY || byte === OPEN_OBJECT) && ++depth > MAX_DEPTH) return true;
  }
  return false;
}
