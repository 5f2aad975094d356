import { capture, play } from "@mishap/schemas/subjects/agent-runner";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type * as subjects from "@mishap/schemas/subjects/desktop-registry";
import { sql } from "kysely";
import { fromNow, now } from "../database/fragments.ts";
import { upsert } from "../database/records.ts";
import type { Database } from "../database/tables.ts";

/** How many desktops each running job has a use for. */
export async function desktopDemand(db: Database): Promise<OutputOf<typeof subjects.demand>> {
  const jobs = await db
    .selectFrom("jobs")
    .select(({ selectFrom }) => [
      "id",
      "settings",
      selectFrom("calls")
        .select(({ fn }) => fn.countAll<number>().as("count"))
        .whereRef("calls.job_id", "=", "jobs.id")
        .where("calls.subject", "in", [play.subject, capture.subject])
        .where("calls.status", "!=", "done")
        .as("count"),
    ])
    .where("ended_at", "is", null)
    .where("status", "=", "running")
    .execute();
  return jobs.map(({ id, settings, count }) => ({
    jobId: id,
    provider: settings.desktop ?? null,
    count: count ?? 0,
  }));
}

/** Takes or renews one of a provider's places, unless they are all taken. */
export function holdPlace(
  database: Database,
  { id, provider, cap, ttlMs }: InputOf<typeof subjects.holdPlace>,
): Promise<OutputOf<typeof subjects.holdPlace>> {
  return database.transaction().execute(async (db) => {
    await sql`select pg_advisory_xact_lock(hashtext('desktop places'))`.execute(db);
    const own = await db.selectFrom("desktop_places").select("id").where("id", "=", id).executeTakeFirst();
    // A lapsed place stays its holder's until another is asked for, since the holder may only have slept.
    if (!own)
      await db
        .deleteFrom("desktop_places")
        .where("provider", "=", provider)
        .where("held_until", "<", now)
        .execute();
    const places = await db
      .selectFrom("desktop_places")
      .select("id")
      .where("provider", "=", provider)
      .execute();
    if (!own && places.length >= cap) return { held: false, taken: places.length };
    await upsert(db, "desktop_places", ["id"], { id, provider, held_until: fromNow(ttlMs) });
    return { held: true, taken: places.length + Number(!own) };
  });
}

export async function freePlace(db: Database, id: string): Promise<void> {
  await db.deleteFrom("desktop_places").where("id", "=", id).execute();
}
