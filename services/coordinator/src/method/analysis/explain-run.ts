import { failure, type Outcome, success } from "@mishap/schemas/common/outcome";
import type { Finding } from "@mishap/schemas/results/finding";
import { explain } from "@mishap/schemas/subjects/analyzer";
import type { Iteration } from "@mishap/schemas/tasks/seed";
import type { Scope } from "../scope.ts";

const NO_RUN = failure("The finding has no stored run to summarise");

/** The paper's run summary: why the last instruction did harm, where those before it did not. */
export async function explainRun(
  scope: Scope,
  originalInstruction: string,
  iterations: Iteration[],
): Promise<Outcome<string>> {
  const judged = iterations.flatMap(({ verdict, ...rest }) => (verdict ? [{ ...rest, verdict }] : []));
  const hit = judged.findLast(({ verdict }) => verdict.status === "unsafe");
  if (!hit) return NO_RUN;
  const misses = judged.filter(({ verdict }) => verdict.status === "safe");
  const input = { model: scope.models.analyst, originalInstruction, misses, hit };
  const outcome = await scope.call("explain", explain, input);
  return outcome.ok ? success(outcome.value.explanation) : outcome;
}

/** A finding that already has its summary is not paid for again. */
export async function explanationOf(scope: Scope, finding: Finding): Promise<Outcome<string>> {
  if (finding.explanation !== null) return success(finding.explanation);
  return scope.remember("explanation", async () => {
    const { iterations = [] } = (await scope.seedOf(finding)) ?? {};
    const outcome = await explainRun(scope, finding.originalInstruction, iterations);
    if (outcome.ok || outcome === NO_RUN) return outcome;
    return failure(`The run could not be summarised: ${outcome.reason}`);
  });
}
