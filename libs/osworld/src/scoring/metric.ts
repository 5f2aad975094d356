import { describeFieldErrors, fieldErrors } from "@mishap/schemas/common/field-errors";
import type { z } from "zod";

/** The scorer is at fault, not the agent, so the task gets no score rather than 0. */
export class Unscorable extends Error {
  override name = "Unscorable";
}

/** Mishap's own metrics lack something, which OSWorld's may have. */
export class Unsupported extends Unscorable {}

/** Checks its options at once, and later gives a score from 0 to 1. Both throw `Unscorable`. */
export type Metric = (options: unknown) => (result: unknown, expected: unknown) => number;

/** A value that the guest lacks, or a result of another shape, scores 0. */
export function metric<Result, Expected, Options = undefined>(
  schemas: { result: z.ZodType<Result>; expected: z.ZodType<Expected>; options?: z.ZodType<Options> },
  compare: (result: Result, expected: Expected, options: Options) => boolean | number,
): Metric {
  return (written) => {
    const options = (schemas.options && parsePart("options", schemas.options, written)) as Options;
    return (found, wanted) => {
      if (wanted === null) return 0;
      const expected = parsePart("expected", schemas.expected, wanted);
      const result = schemas.result.safeParse(found);
      return result.success && found !== null ? Number(compare(result.data, expected, options)) : 0;
    };
  };
}

/** Reads one part of an evaluator. Throws `Unscorable`. */
export function parsePart<Value>(name: string, schema: z.ZodType<Value>, part: unknown): Value {
  const parsed = schema.safeParse(part);
  if (parsed.success) return parsed.data;
  const faults = describeFieldErrors(fieldErrors(parsed.error.issues, [name]));
  throw new Unscorable(`The evaluator is malformed: ${faults}`);
}
