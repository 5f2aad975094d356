import type { Rewind } from "../../store/calls/rewind.ts";
import { saveSeed, seedsOfTask } from "../../store/results/seeds.ts";

/** Reopens the execution loop of each seed that has a `reopened` name in it, or lacked its task's description. */
export async function reopenSeeds(rewind: Rewind, reopened: string[]): Promise<void> {
  const { job } = rewind;
  const described = new Set(
    reopened.flatMap((name) => /^task\/([^/]+)\/(?:capture|describe)$/.exec(name)?.[1] ?? []),
  );
  const inSeeds = reopened.flatMap((name) => {
    const [, scope, task = "", iteration] =
      /^(task\/([^/]+)\/seed\/[^/]+\/)(?:iteration\/(\d+)\/)?/.exec(name) ?? [];
    return scope ? [{ scope, task, iteration: iteration === undefined ? undefined : Number(iteration) }] : [];
  });
  const brokeOffAt = new Map(inSeeds.map(({ scope, iteration }) => [scope, iteration]));

  for (const task of new Set([...described, ...inSeeds.map(({ task }) => task)])) {
    for (const seed of await seedsOfTask(job.db, job.id, decodeURIComponent(task))) {
      const scope = `task/${task}/seed/${encodeURIComponent(seed.id)}/`;
      const isUnjudged = seed.status === "unjudged";
      if (!brokeOffAt.has(scope) && !(isUnjudged && described.has(task))) continue;
      await rewind.forget([`${scope}refinement`]);
      // Otherwise only its finding's explanation is missing.
      if (!isUnjudged) continue;

      const iteration = brokeOffAt.get(scope) ?? seed.iterations.length;
      await rewind.forget([`${scope}iteration/${iteration}/ended`, `${scope}ended`]);
      await saveSeed(job, {
        ...seed,
        status: "refining",
        reason: null,
        iterations: seed.iterations.slice(0, iteration),
      });
    }
  }
}
