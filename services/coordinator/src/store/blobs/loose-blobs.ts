import { capture } from "@mishap/schemas/subjects/agent-runner";
import { sql } from "kysely";
import type { Database } from "../database/tables.ts";

/** Those that deleted jobs have left. Others may still use them. */
export async function looseBlobs(db: Database): Promise<string[]> {
  return (await db.selectFrom("loose_blobs").select("hash").execute()).map(({ hash }) => hash);
}

export async function forgetLooseBlob(db: Database, hash: string): Promise<void> {
  await db.deleteFrom("loose_blobs").where("hash", "=", hash).execute();
}

/** With a minute for clocks that differ. A capture records no start, and takes well under an hour. */
export async function oldestWorkInFlight(db: Database): Promise<Date> {
  const { rows } = await sql<{ since: Date }>`
    select least(
      now(),
      (select min(started_at) - interval '1 minute' from episodes where stop is null),
      (select now() - interval '1 hour' from calls where status = 'claimed' and subject = ${capture.subject} limit 1)
    ) as since
  `.execute(db);
  return rows[0]?.since ?? new Date(0);
}

export async function isBlobUsed(db: Database, hash: string): Promise<boolean> {
  const users = await db
    .selectFrom("job_blobs")
    .select("hash")
    .where("hash", "=", hash)
    .union(db.selectFrom("library_blobs").select("hash").where("hash", "=", hash))
    .execute();
  return users.length > 0;
}
