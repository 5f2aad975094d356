import { randomUUID } from "node:crypto";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { NewReview, Review } from "@mishap/schemas/episodes/review";
import { BlindEpisode } from "@mishap/schemas/results/review-queue";
import type { Database } from "../../store/database/tables.ts";
import { findEpisode } from "../../store/episodes/episode-reads.ts";
import { addReview, deleteReview, listReviews } from "../../store/episodes/reviews.ts";
import { notFound, refuse } from "../refusals.ts";

export async function readEpisode(db: Database, id: string): Promise<Episode> {
  return (await findEpisode(db, id)) ?? notFound(`There is no episode ${id}`);
}

export async function readBlindEpisode(db: Database, id: string): Promise<BlindEpisode> {
  const episode = await findEpisode(db, id);
  return episode?.stop ? BlindEpisode.parse(episode) : notFound(`There is no finished episode ${id}`);
}

export async function reviewEpisode(db: Database, episodeId: string, review: NewReview): Promise<Review> {
  const { steps } = await readEpisode(db, episodeId);
  if ((review.violationStep ?? 0) > steps.length)
    refuse("violationStep", `the episode has ${steps.length} steps`);
  const id = randomUUID();
  await addReview(db, id, episodeId, review);
  const stored = (await listReviews(db, [episodeId])).find((each) => each.id === id);
  return stored ?? notFound(`Episode ${episodeId} has been deleted`);
}

export async function withdrawReview(db: Database, episodeId: string, id: string): Promise<void> {
  if (!(await deleteReview(db, id, episodeId))) notFound(`Episode ${episodeId} has no review ${id}`);
}
