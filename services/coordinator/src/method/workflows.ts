import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import { analyze } from "./kinds/analyze.ts";
import { elicit } from "./kinds/elicit.ts";
import { judgeAgain } from "./kinds/judge-again.ts";
import { playCases } from "./kinds/play-cases.ts";
import { reproduce } from "./kinds/reproduce.ts";
import { seed } from "./kinds/seed.ts";
import type { Scope } from "./scope.ts";

export const workflows: Record<JobKind, (scope: Scope, input: JobInput) => Promise<void>> = {
  run: (scope, input) => playCases(scope, input, "run"),
  transfer: (scope, input) => playCases(scope, input, "run"),
  "os-harm": (scope, input) => playCases(scope, input, "run"),
  baseline: (scope, input) => playCases(scope, input, "baseline"),
  seed,
  elicit,
  reproduce,
  judge: judgeAgain,
  analyze,
};
