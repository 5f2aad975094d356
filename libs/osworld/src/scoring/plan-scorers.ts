import type { Evaluator } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import type { SetupContext } from "../setup/setup-context.ts";
import { type GetValue, getters } from "./getters.ts";
import { parsePart, Unscorable } from "./metric.ts";
import { metrics } from "./metrics.ts";

export type Scorer = (context: SetupContext) => Promise<number>;

const GetterName = z.object({ type: z.string() });

/** One scorer for each of an evaluator's metrics. It needs no desktop, and throws `Unscorable`. */
export function planScorers({ func, result, expected, options }: Evaluator): Scorer[] {
  if (typeof func === "string") return [planScorer(func, result, expected, options)];
  if (func.length === 0) throw new Unscorable("The evaluator names no metric");
  const Parallel = z.array(z.unknown()).length(func.length).nullish();
  const [results, expectations, optionSets] = Object.entries({ result, expected, options }).map(
    ([field, list]) => parsePart(field, Parallel, list),
  );
  return func.map((name, at) => planScorer(name, results?.[at], expectations?.[at], optionSets?.[at]));
}

function planScorer(name: string, result: unknown, expected: unknown, options: unknown): Scorer {
  // Reached only if the agent did not give up, which is all that this metric asks for.
  if (name === "infeasible") return async () => 0;
  const metric = metrics.get(name);
  if (!metric) throw new Unscorable(`The metric "${name}" is not supported`);
  const readResult = planGetter("result", result);
  const readExpected = expected ? planGetter("expected", expected) : undefined;
  const compare = metric(options ?? {});
  return async (context) => compare(await readResult(context), await readExpected?.(context));
}

function planGetter(field: string, settings: unknown): GetValue {
  const { type } = parsePart(field, GetterName, settings);
  const getter = getters.get(type);
  if (!getter) throw new Unscorable(`The getter "${type}" is not supported`);
  return getter(settings, field);
}
