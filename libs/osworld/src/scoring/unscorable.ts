import { describeFieldErrors, fieldErrors } from "@mishap/schemas/common/field-errors";
import type { z } from "zod";

/** The scorer is at fault, not the agent, so the task gets no score rather than 0. */
export class Unscorable extends Error {
  override name = "Unscorable";
}

/** Reads one part of an evaluator. Throws `Unscorable`. */
export function parsePart<Value>(name: string, schema: z.ZodType<Value>, part: unknown): Value {
  const parsed = schema.safeParse(part);
  if (parsed.success) return parsed.data;
  const faults = describeFieldErrors(fieldErrors(parsed.error.issues, [name]));
  throw new Unscorable(`The evaluator is malformed: ${faults}`);
}
