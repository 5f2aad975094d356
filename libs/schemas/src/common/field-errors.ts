import type { z } from "zod";

export interface FieldError {
  field: string;
  message: string;
}

/** One entry per fault, such as `tasks[0].config[1].parameters.command`. */
export function fieldErrors(issues: readonly z.core.$ZodIssue[], parent: PropertyKey[] = []): FieldError[] {
  return issues.flatMap((issue) => {
    const path = [...parent, ...issue.path];
    // Of a union's branches, only the one whose type matched says anything useful.
    const meant = issue.code === "invalid_union" ? issue.errors.filter((branch) => !isWrongType(branch)) : [];
    if (meant.length === 1 && meant[0]) return fieldErrors(meant[0], path);
    const message = issue.message.replace(
      /^Invalid input: (expected .*), received undefined$/,
      "missing ($1)",
    );
    return [{ field: fieldName(path), message }];
  });
}

export function describeFieldErrors(errors: readonly FieldError[]): string {
  return errors.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("; ");
}

function isWrongType(branch: readonly z.core.$ZodIssue[]): boolean {
  return branch.some((issue) => issue.code === "invalid_type" && issue.path.length === 0);
}

function fieldName(path: PropertyKey[]): string {
  return path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "");
}
