import { describeFieldErrors, type FieldError } from "@mishap/schemas/common/field-errors";

export const MOST_ERRORS = 20;

/** The request is wrong, and nothing was stored. */
export class InvalidInput extends Error {
  override name = "InvalidInput";
  readonly errors: FieldError[];

  constructor(errors: FieldError[]) {
    const shown = errors.slice(0, MOST_ERRORS);
    const rest = errors.length - shown.length;
    super(describeFieldErrors(shown) + (rest > 0 ? `; and ${rest} more` : ""));
    this.errors = shown;
  }
}

/** The request is well formed, but the state of things forbids it. */
export class Conflict extends Error {
  override name = "Conflict";
}

export class TooLarge extends Error {
  override name = "TooLarge";
}

export class NotFound extends Error {
  override name = "NotFound";
}

export function refuse(field: string, message: string): never {
  throw new InvalidInput([{ field, message }]);
}

export function notFound(message: string): never {
  throw new NotFound(message);
}
