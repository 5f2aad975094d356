import type { FieldError } from "@mishap/schemas/common/field-errors";

/** The coordinator answered, and said no. */
export class ApiError extends Error {
  override name = "ApiError";
  readonly status: number;
  /** The fields of the request that are at fault. */
  readonly errors: FieldError[];

  constructor(message: string, status: number, errors: FieldError[] = []) {
    super(message);
    this.status = status;
    this.errors = errors;
  }
}

/** The coordinator did not answer, or is busy, or a proxy answered for it. Asking again may work. */
export class Unreachable extends Error {
  override name = "Unreachable";
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404;
}

/** For `catch`, where something may well not exist. */
export function ignoreNotFound(error: unknown): undefined {
  if (!isNotFound(error)) throw error;
}

interface Problem {
  title?: string;
  detail?: string;
  errors?: FieldError[];
}

/** The error for an answer that is no success. A proxy's holds no problem document. */
export async function errorOf(response: Response): Promise<ApiError | Unreachable> {
  const { status, statusText, url } = response;
  if (status === 401) return new ApiError("The coordinator refused the token. Check MISHAP_TOKEN.", status);
  const { title, detail, errors = [] } = ((await response.json().catch(() => null)) ?? {}) as Problem;
  const summary = detail ?? title ?? `${new URL(url).origin} answered ${status} ${statusText}`;
  const fields = errors
    .filter(({ message }) => !summary.includes(message))
    .map(({ field, message }) => (field ? `${field}: ${message}` : message));
  const message = [summary, ...fields].join("\n");
  return [429, 502, 503, 504].includes(status)
    ? new Unreachable(message)
    : new ApiError(message, status, errors);
}
