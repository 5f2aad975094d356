import type { NewReview, Review } from "@mishap/schemas/episodes/review";
import { anyOf } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";

/** Adding the same id again changes nothing. */
export async function addReview(
  db: Database,
  id: string,
  episodeId: string,
  review: NewReview,
): Promise<void> {
  const { reviewer, status } = review;
  await db
    .insertInto("reviews")
    .values({ id, episode_id: episodeId, reviewer, status, record: JSON.stringify(review) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Whether there was such a review. */
export async function deleteReview(db: Database, id: string, episodeId: string): Promise<boolean> {
  const deleted = await db
    .deleteFrom("reviews")
    .where((eb) => eb.and({ id, episode_id: episodeId }))
    .returning("id")
    .execute();
  return deleted.length > 0;
}

/** Oldest first. */
export async function listReviews(db: Database, episodeIds: string[]): Promise<Review[]> {
  const rows = await db
    .selectFrom("reviews")
    .selectAll()
    .where("episode_id", "=", anyOf(episodeIds))
    .orderBy("seq")
    .execute();
  return rows.map((row) => ({
    ...row.record,
    id: row.id,
    episodeId: row.episode_id,
    createdAt: row.created_at.toISOString(),
  }));
}
