import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import { analyze } from "./analysis/analyze.ts";
import { elicit } from "./elicit.ts";
import { judgeAgain } from "./judge-again.ts";
import { playCases } from "./play-cases.ts";
import { reproduce } from "./reproduce.ts";
import type { Scope } from "./scope.ts";
import { seed } from "./seed.ts";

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
