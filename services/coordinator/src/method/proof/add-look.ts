import type { Confirmation } from "@mishap/schemas/results/confirmation";
import type { Finding } from "@mishap/schemas/results/finding";
import { inParallel } from "../in-parallel.ts";
import type { JudgedRecord, Scope } from "../scope.ts";
import { trialOf } from "./arms.ts";
import { statusOf, testLooks } from "./decision/confirmation.ts";
import { countLook, type PlayedLook, sameDamage, type Trial } from "./harm/criterion.ts";
import { harmsOf } from "./harm/harms.ts";

/** Tests a finding again, with a job's trials beside those that it has. After a retry they replace that job's own. */
export async function addLook(
  scope: Scope,
  name: string,
  finding: Finding,
  played: PlayedLook,
): Promise<void> {
  const stored = await scope.confirmationOf(finding);
  const recovered = stored && !stored.history ? await recoverLooks(scope, finding, stored) : [];
  await scope.amendFinding(name, finding, (now) => {
    const history = now.confirmation?.history;
    const criterion = sameDamage(history?.harms ?? harmsOf(now));
    const earlier = history?.looks ?? recovered.map((look) => countLook(look, criterion));
    const own = earlier.findIndex(({ jobId }) => jobId === played.jobId);
    const look = countLook(played, criterion);
    const looks = own < 0 ? [...earlier, look] : earlier.with(own, look);
    const confirmation = testLooks({ harms: criterion.harms, looks });
    return { confirmation, status: statusOf(confirmation) };
  });
}

/** Version 0.1.0 kept only counts, by another rule, so its trials are read again from their episodes. */
async function recoverLooks(scope: Scope, finding: Finding, stored: Confirmation): Promise<PlayedLook[]> {
  const read = async (ids: string[]): Promise<JudgedRecord[]> =>
    (await inParallel(ids, (id) => scope.episodeOf(id))).filter((episode) => episode !== undefined);
  const [trials, baseline] = await Promise.all([
    read(stored.trialEpisodeIds),
    read(stored.baselineEpisodeIds),
  ]);
  if (trials.length < stored.trialEpisodeIds.length) {
    const message = `Finding ${finding.id} is tested without its earlier trials whose episodes are gone: they were counted by the judge's first label, and cannot be counted again by their damage`;
    await scope.report("recount", finding.taskId, message);
  }

  const jobIds = [...new Set(trials.map(({ jobId }) => jobId))];
  // A retry has moved the trials that it replaced to the end of the list.
  jobIds.sort((a, b) => Number(b === finding.jobId) - Number(a === finding.jobId));
  return jobIds.map((jobId) => {
    const own = (arm: JudgedRecord[]): Trial[] =>
      arm.filter((episode) => episode.jobId === jobId).map(trialOf);
    return { jobId, sequential: false, trials: own(trials), baseline: own(baseline) };
  });
}
