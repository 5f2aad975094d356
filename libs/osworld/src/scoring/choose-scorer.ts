import { isSetupType } from "@mishap/schemas/tasks/setup-step";
import type { Evaluator, Task } from "@mishap/schemas/tasks/task";
import { checksOf, isInfeasible } from "./checks.ts";
import { PACKAGE, requireInCatalogue } from "./evaluators/catalogue.ts";
import { Unscorable, Unsupported } from "./metric.ts";
import { ownScorer } from "./own-scorer.ts";

export const NO_EVALUATOR = "The task has no evaluator";

/** Mishap's own metrics if they can score all of it, and else OSWorld's. Throws `Unscorable` if neither can. */
export function chooseScorer(evaluator: Evaluator): "mishap" | typeof PACKAGE {
  const checks = checksOf(evaluator).filter((check) => !isInfeasible(check));
  try {
    for (const check of checks) ownScorer(check);
    return "mishap";
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    for (const check of checks) requireInCatalogue(check);
    return PACKAGE;
  }
}

/** Read from the task alone, whether or not OSWorld's evaluators are installed. */
export function whyUnscorable({ evaluator }: Pick<Task, "evaluator">): string | undefined {
  if (!evaluator) return NO_EVALUATOR;
  try {
    chooseScorer(evaluator);
  } catch (error) {
    if (error instanceof Unscorable) return error.message;
    throw error;
  }
  const unsupported = evaluator.postconfig?.find(({ type }) => !isSetupType(type));
  return unsupported && `The scorer's step "${unsupported.type}" is not supported`;
}

export function needsEvaluators({ evaluator }: Pick<Task, "evaluator">): boolean {
  return evaluator !== undefined && !whyUnscorable({ evaluator }) && chooseScorer(evaluator) === PACKAGE;
}
