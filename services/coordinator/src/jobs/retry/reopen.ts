import { type FinishedCall, Rewind, scopeOf } from "../../store/calls/rewind.ts";
import { clearProblems } from "../../store/results/problems.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { reopenEpisodes } from "./reopen-episodes.ts";
import { reopenProofs } from "./reopen-proofs.ts";
import { reopenSeeding } from "./reopen-seeding.ts";
import { reopenSeeds } from "./reopen-seeds.ts";

const REOPENED = "reopened";

/**
 * Makes the journal forget the failures that left something unjudged, and the remembered parts and records
 * around them. It forgets no call that gave a result, so the workflow's next run pays only for what is missing.
 * Gives false, and changes nothing, if there is no such failure.
 */
export async function reopen(job: LockedJob): Promise<boolean> {
  const rewind = new Rewind(job);
  const failed = await rewind.failedCalls();
  const { ofEpisodes = [], ofSeeding = [], others = [] } = Object.groupBy(failed, partOf);

  const episodes = await reopenEpisodes(rewind, ofEpisodes);
  const calls = await withoutAbsentPanellists(rewind, others);
  const names = [...episodes.map(({ scope }) => scope), ...calls];
  const seededAgain = await reopenSeeding(rewind, ofSeeding, names);
  if (names.length === 0 && !seededAgain) return false;

  await rewind.forget(calls);
  await reopenSeeds(rewind, names);
  await reopenProofs(rewind, names);
  if (job.settings.kind === "analyze")
    await rewind.forget(["analysis", ...calls.map((name) => `${scopeOf(name)}explanation`)]);
  await rewind.forgetReports();
  await clearProblems(job);
  await rewind.leave([[REOPENED, true]]);
  return true;
}

export async function wasReopened(job: LockedJob): Promise<boolean> {
  return (await new Rewind(job).known([REOPENED])).has(REOPENED);
}

function partOf({ name, episodeId }: FinishedCall): "ofEpisodes" | "ofSeeding" | "others" {
  if (episodeId !== null) return "ofEpisodes";
  return /^task\/[^/]+\/round\//.test(name) ? "ofSeeding" : "others";
}

/** A panel that had its quorum has decided, and what followed rests on that. */
async function withoutAbsentPanellists(rewind: Rewind, failed: FinishedCall[]): Promise<string[]> {
  const names = failed.map(({ name }) => name);
  const panels = names.map(scopeOf).filter((scope) => /\/check\/\d+\/panel\/$/.test(scope));
  const asked = Map.groupBy(await rewind.callsIn(panels), ({ name }) => scopeOf(name));
  return names.filter((name) => {
    // A seat that was asked again with another input counts by its latest answer.
    const seats = new Map(
      asked.get(scopeOf(name))?.map(({ name, outcome }) => [name.split("@")[0], outcome?.ok]),
    );
    return [...seats.values()].filter(Boolean).length * 2 <= seats.size;
  });
}
