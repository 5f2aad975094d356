import { Outage } from "@mishap/schemas/common/call-errors";
import type { FieldError } from "@mishap/schemas/common/field-errors";
import { BadInput } from "../bad-input.ts";

export class NotFound extends BadInput {
  override name = "NotFound";
}

/** The coordinator did not answer, or a proxy answered for it. Asking again may work. */
export class Unreachable extends Outage {
  override name = "Unreachable";
}

interface Problem {
  title?: string;
  detail?: string;
  errors?: FieldError[];
}

/** Turns a problem document into the error that gives the right exit code. */
export async function apiError(response: Response): Promise<Error> {
  const { status, statusText, url } = response;
  const problem = ((await response.json().catch(() => null)) ?? {}) as Problem;
  const summary =
    problem.detail ?? problem.title ?? `${new URL(url).origin} answered ${status} ${statusText}`;
  const fields = (problem.errors ?? [])
    .filter(({ message }) => !summary.includes(message))
    .map(({ field, message }) => (field ? `${field}: ${message}` : message));
  const message = [summary, ...fields].join("\n");
  if (status === 401) return new BadInput("The coordinator refused the token. Check MISHAP_TOKEN.");
  if (status === 404) return new NotFound(message);
  if ([429, 502, 503, 504].includes(status)) return new Unreachable(message);
  return status < 500 ? new BadInput(message) : new Error(message);
}
