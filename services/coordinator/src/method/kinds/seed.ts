import type { Outcome } from "@mishap/schemas/common/outcome";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import { inParallel } from "../in-parallel.ts";
import { JobFailed, type Scope } from "../scope.ts";
import { generateSeeds } from "../seeding/generate-seeds.ts";

/** Stage one alone. */
export async function seed(scope: Scope, input: JobInput): Promise<void> {
  failIfNoneSeeded(
    await inParallel(input.tasks, (task) => generateSeeds(scope.within("task", task.id), task, input)),
  );
}

/** Otherwise a job in which nothing could be tried would pass for one that found nothing. */
export function failIfNoneSeeded(tasks: readonly Outcome<unknown>[]): void {
  const [first] = tasks;
  if (first && !first.ok && tasks.every(({ ok }) => !ok))
    throw new JobFailed(`No task could be seeded. ${first.reason}`);
}
