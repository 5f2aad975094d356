import type { z } from "zod";
import { parsePart } from "./unscorable.ts";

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
