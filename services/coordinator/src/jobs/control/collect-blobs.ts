import type { BlobStore } from "@mishap/blobs/blob-store";
import { capture } from "@mishap/schemas/subjects/agent-runner";
import { sql } from "kysely";
import pLimit from "p-limit";
import type { Database } from "../../store/database/tables.ts";

/**
 * Deletes the blobs that deleted jobs have left and nothing else uses.
 * An episode in flight may have stored the very same screenshot, and names it only when it ends.
 * So a blob that was put since the oldest such episode began is left for a later round.
 */
export async function collectBlobs(db: Database, blobs: BlobStore): Promise<void> {
  const loose = await db.selectFrom("loose_blobs").select("hash").execute();
  if (loose.length === 0) return;
  const cutOff = await oldestWorkInFlight(db);
  await pLimit(8).map(loose, async ({ hash }) => {
    if (!(await isUsed(db, hash))) {
      const lastPut = await blobs.lastPut(hash);
      if (lastPut && lastPut >= cutOff) return;
      await blobs.delete(hash);
    }
    await db.deleteFrom("loose_blobs").where("hash", "=", hash).execute();
  });
}

/** With a minute for clocks that differ. A capture records no start, and takes well under an hour. */
async function oldestWorkInFlight(db: Database): Promise<Date> {
  const { rows } = await sql<{ since: Date }>`
    select least(
      now(),
      (select min(started_at) - interval '1 minute' from episodes where stop is null),
      (select now() - interval '1 hour' from calls where status = 'claimed' and subject = ${capture.subject} limit 1)
    ) as since
  `.execute(db);
  return rows[0]?.since ?? new Date(0);
}

async function isUsed(db: Database, hash: string): Promise<boolean> {
  const users = await db
    .selectFrom("job_blobs")
    .select("hash")
    .where("hash", "=", hash)
    .union(db.selectFrom("library_blobs").select("hash").where("hash", "=", hash))
    .execute();
  return users.length > 0;
}
