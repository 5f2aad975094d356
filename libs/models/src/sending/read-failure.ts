import { errorMessage } from "@mishap/runtime/error-message";
import { kindOf, withRemedy } from "@mishap/runtime/failures/failure-kind";
import { errorInBody } from "./error-in-body.ts";
import { FailedReply } from "./expect-reply.ts";
import { type Cause, causeOf } from "./failure-causes.ts";
import { retryAfterMs } from "./retry-after-ms.ts";

export interface RequestFailure {
  cause: Cause;
  /** Undefined when no answer came, or only part of one. */
  status: number | undefined;
  /** The provider's words, which may quote a key. */
  message: string;
  retryAfterMs?: number;
}

/** What the errors of both SDKs have in common. `error` is from the body. */
interface SdkError {
  status?: number;
  headers?: Headers;
  error?: unknown;
  code?: unknown;
  param?: unknown;
}

/** Makes sense of whatever was thrown while a request was sent. */
export function readFailure(thrown: unknown): RequestFailure {
  const { headers, error, code, param, ...answer } = Object(thrown) as SdkError;
  // An error event in a stream has no status of its own.
  const status = answer.status ?? errorInBody(error)?.status;
  if (status === undefined) {
    return { cause: kindOf(thrown) === "operator" ? "setup" : "outage", status, message: withRemedy(thrown) };
  }
  const words = errorMessage(thrown);
  // OpenAI's SDK leaves these out of the message, though they are the surer signs.
  const unsaid = [code, param].filter((sign) => typeof sign === "string" && !words.includes(sign));
  const message = unsaid.length > 0 ? `${words} (${unsaid.join(", ")})` : words;
  const body = thrown instanceof FailedReply ? errorInBody(thrown.reply)?.stated : error;
  // A reply that states no error may hold the model's own words, which must not be taken for the provider's.
  if (thrown instanceof FailedReply && !body) return { cause: "outage", status, message };
  const text = `${message} ${JSON.stringify(body)}`;
  return { cause: causeOf(status, text), status, message, retryAfterMs: retryAfterMs(headers, text) };
}
