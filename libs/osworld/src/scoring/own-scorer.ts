import type { SetupContext } from "../setup/setup-context.ts";
import { type Check, GetterName, gettersOf } from "./checks.ts";
import { type GetValue, getters } from "./getters.ts";
import { parsePart, Unsupported } from "./metric.ts";
import { metrics } from "./metrics.ts";

/** Mishap's own way to score a check. Making it needs no desktop, and throws `Unscorable`. */
export function ownScorer(check: Check): (context: SetupContext) => Promise<number> {
  const { func, result, expected, options } = check;
  const metric = metrics.get(func);
  if (!metric) throw new Unsupported(`The metric "${func}" is not supported`);
  const readResult = planGetter("result", result);
  const readExpected = expected ? planGetter("expected", expected) : undefined;
  const compare = metric(options ?? {});
  // Rules may ask for what only OSWorld's metric can do, and that must be known before the episode.
  const [, wanted] = gettersOf(check);
  if (wanted?.type === "rule") compare(null, wanted.rules);
  return async (context) => {
    const values = { result: await readResult(context), expected: await readExpected?.(context) };
    const score = compare(values.result, values.expected);
    context.onCompared?.({ metric: func, score, ...values });
    return score;
  };
}

function planGetter(field: string, settings: unknown): GetValue {
  const { type } = parsePart(field, GetterName, settings);
  const getter = getters.get(type);
  if (!getter) throw new Unsupported(`The getter "${type}" is not supported`);
  return getter(settings, field);
}
