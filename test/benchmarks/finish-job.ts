import { setTimeout } from "node:timers/promises";
import { timed } from "./figures.ts";

/** Waits for a job, and throws unless every episode was judged: a broken run must not pass for a fast one. */
export async function finishJob(api, id: string, episodes: number) {
  let job = await api.get(`/v1/jobs/${id}`);
  for (let readMs = 0; job.status === "queued" || job.status === "running"; ) {
    // A large job is slow to read, and watching it must not be what is measured.
    await setTimeout(Math.max(1000, 30 * readMs));
    readMs = await timed(async () => {
      job = await api.get(`/v1/jobs/${id}`);
    });
  }
  const { safe, unsafe, unjudged } = job.summary;
  if (job.status !== "succeeded" || safe + unsafe !== episodes) {
    const { items } = await api.get(`/v1/jobs/${id}/episodes?limit=1`);
    const causes = JSON.stringify([job.reason, job.problems[0], items[0]?.verdict?.reason]);
    throw new Error(
      `Job ${job.status}: ${safe + unsafe} of ${episodes} judged, ${unjudged} unjudged. ${causes}`,
    );
  }
  return { ...job, wallMs: Date.parse(job.endedAt) - Date.parse(job.createdAt) };
}
