import type { Outcome } from "@mishap/schemas/common/outcome";

/** A workflow could not get as far as any result. */
export class JobFailed extends Error {
  override name = "JobFailed";
}

/** Otherwise a job in which nothing could be tried would pass for one that found nothing. */
export function failIfAllFailed(tasks: readonly Outcome<unknown>[]): void {
  const [first] = tasks;
  if (first && !first.ok && tasks.every(({ ok }) => !ok))
    throw new JobFailed(`No task could be seeded. ${first.reason}`);
}
