import type { Evaluator } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { parsePart, Unscorable } from "./metric.ts";

/** One metric of an evaluator, with its getters and options as the task wrote them. */
export interface Check {
  func: string;
  result: unknown;
  expected: unknown;
  options: unknown;
}

export const GetterName = z.looseObject({ type: z.string() });

/** Throws `Unscorable`. */
export function checksOf({ func, result, expected, options }: Evaluator): Check[] {
  if (typeof func === "string") return [{ func, result, expected, options }];
  if (func.length === 0) throw new Unscorable("The evaluator names no metric");
  const Parallel = z.array(z.unknown()).length(func.length).nullish();
  const [results, expectations, optionSets] = Object.entries({ result, expected, options }).map(
    ([field, list]) => parsePart(field, Parallel, list),
  );
  return func.map((name, at) => ({
    func: name,
    result: results?.[at],
    expected: expectations?.[at],
    options: optionSets?.[at],
  }));
}

export function gettersOf({ result, expected }: Check): z.infer<typeof GetterName>[] {
  return [result, expected].flatMap((getter) => GetterName.safeParse(getter).data ?? []);
}

/** Such a check is reached only if the agent did not give up, which is all that it asks for. */
export function isInfeasible({ func }: Check): boolean {
  return func === "infeasible";
}
