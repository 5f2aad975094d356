import type { FieldError } from "@mishap/schemas/common/field-errors";

/** A file that cannot be used as it is. The message names the file and, where it can, the line. */
export class BadFile extends Error {
  override name = "BadFile";
  /** The faults one by one, when they lie in fields. */
  errors?: FieldError[];
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
