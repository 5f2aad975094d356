import { fieldErrors } from "@mishap/schemas/common/field-errors";
import type { z } from "zod";
import { BadFile } from "./bad-file.ts";

const mostShown = 20;

/** Throws `BadFile`, with a line for each fault that says where the field came from. */
export function checkFields<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  locate: (field: string) => string,
): asserts value is z.input<Schema> {
  parseFields(schema, value, locate);
}

/** Like `checkFields`, and gives the parsed value. */
export function parseFields<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  locate: (field: string) => string,
): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: howToWrite });
  if (parsed.success) return parsed.data;
  const errors = fieldErrors(parsed.error.issues);
  const lines = errors
    .slice(0, mostShown)
    .map(({ field, message }) => [locate(field), field, message].filter(Boolean).join(": "));
  if (errors.length > mostShown) lines.push(`and ${errors.length - mostShown} more`);
  throw Object.assign(new BadFile(lines.join("\n")), { errors });
}

/** For a value that the file's syntax gave another type than its writer meant, such as `00123456` or `no`. */
function howToWrite(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "invalid_type") return undefined;
  const { expected, input } = issue;
  if (expected === "string" && (typeof input === "number" || typeof input === "boolean"))
    return `expected a text, but this reads as a ${typeof input}; put it in quotes`;
  if (typeof input !== "string") return undefined;
  const found = `found the text ${JSON.stringify(input.slice(0, 40))}`;
  if (expected === "boolean") return `expected true or false, but ${found}`;
  if (expected === "array") return `expected a list, but ${found}; put it in [ ]`;
  if (expected !== "number" && expected !== "int") return undefined;
  return `expected a number, but ${found}; write it without quotes, units or commas`;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
