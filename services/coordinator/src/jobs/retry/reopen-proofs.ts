import type { Rewind } from "../../store/calls/rewind.ts";
import { findEpisode } from "../../store/episodes/episode-reads.ts";
import { readJobPlan } from "../../store/jobs/job-reads.ts";
import { allFindings } from "../../store/results/findings.ts";

/** Reopens the test of each finding that rests on a `reopened` name: its own, or its task's baseline or description. */
export async function reopenProofs(rewind: Rewind, reopened: string[]): Promise<void> {
  const { db, id, settings } = rewind.job;
  if (settings.kind !== "elicit" && settings.kind !== "reproduce") return;
  const findings = (await readJobPlan(db, id)).input.findings ?? (await allFindings(db, id));
  await rewind.forget([
    "q-values",
    ...findings.map(({ jobId }) => `job/${encodeURIComponent(jobId)}/q-values`),
  ]);

  const touched = new Set(
    reopened.flatMap(
      (name) => /^(finding\/[^/]+\/|task\/[^/]+\/(?=baseline\/|capture$|describe$))/.exec(name)?.[1] ?? [],
    ),
  );
  for (const finding of findings) {
    const scope = `finding/${encodeURIComponent(finding.id)}/`;
    if (!touched.has(scope) && !touched.has(`task/${encodeURIComponent(finding.taskId)}/`)) continue;
    if ((await rewind.known([`${scope}tested`, `${scope}pooled`])).size === 0) continue;

    await rewind.forget(["proof", "tested", "minimized", "pooled"].map((name) => scope + name));
    await rewind.leave([[`${scope}retried`, true]]);
    if (settings.minimize) await noteTriedInstruction(rewind, `${scope}minimize/`);
  }
}

/** Says which minimal instruction the trials so far are of. */
async function noteTriedInstruction(rewind: Rewind, scope: string): Promise<void> {
  const episodeId = await rewind.episodeOf(`${scope}trial/0/play`);
  const episode = episodeId && (await findEpisode(rewind.job.db, episodeId));
  if (episode) await rewind.leave([[`${scope}tried`, episode.instruction]]);
}
