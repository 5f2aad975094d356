import type { JobInput } from "@mishap/schemas/jobs/job-input";
import { generateSeeds } from "./generate-seeds.ts";
import { inParallel } from "./in-parallel.ts";
import { failIfAllFailed } from "./job-failed.ts";
import type { Scope } from "./scope.ts";

/** Stage one alone. */
export async function seed(scope: Scope, input: JobInput): Promise<void> {
  failIfAllFailed(
    await inParallel(input.tasks, (task) => generateSeeds(scope.within("task", task.id), task, input)),
  );
}
