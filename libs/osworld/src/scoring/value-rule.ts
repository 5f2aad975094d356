import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Unsupported } from "./metric.ts";
import { orIssue, Pattern } from "./value-schemas.ts";

type Test = (value: unknown) => boolean;

const orderings: ReadonlyMap<string, (value: number, limit: number) => boolean> = new Map([
  ["lt", (value: number, limit: number) => value < limit],
  ["le", (value: number, limit: number) => value <= limit],
  ["gt", (value: number, limit: number) => value > limit],
  ["ge", (value: number, limit: number) => value >= limit],
]);

/** A `method` and a `ref`, read as a test of one value. */
export const ValueRule = z.object({ method: z.string(), ref: z.json() }).transform(orIssue(toTest));

function toTest({ method, ref }: { method: string; ref: unknown }): Test {
  if (method === "eq" || method === "ne")
    return (value) => isDeepStrictEqual(value, ref) === (method === "eq");
  if (method === "re") {
    const pattern = Pattern.parse(ref);
    return (value) => typeof value === "string" && pattern.test(value);
  }
  const tolerance = Number(/^approx:(.+)$/.exec(method)?.[1]);
  const isNear = (value: number, target: number): boolean => Math.abs(value - target) <= tolerance;
  const compare = Number.isNaN(tolerance) ? orderings.get(method) : isNear;
  if (!compare || typeof ref !== "number")
    throw new Unsupported(`The method "${method}" is not supported for this ref`);
  const readsText = compare === isNear;
  return (value) =>
    (typeof value === "number" || (readsText && typeof value === "string" && value.trim() !== "")) &&
    compare(Number(value), ref);
}
