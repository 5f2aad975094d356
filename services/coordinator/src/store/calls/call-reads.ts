import type { Outcome } from "@mishap/schemas/common/outcome";
import { type SelectQueryBuilder, sql } from "kysely";
import { anyOf } from "../database/fragments.ts";
import type { Database, Tables } from "../database/tables.ts";
import { callFailed } from "./rewind.ts";

export interface CallRow {
  id: string;
  name: string;
  episodeId: string | null;
  status: Tables["calls"]["status"];
  failed: boolean | null;
}

/** Those whose names begin with any of the prefixes, oldest first. */
export function callsUnder(db: Database, jobId: string, prefixes: string[]): Promise<CallRow[]> {
  return callsOf(db, jobId)
    .where((eb) => eb.or(prefixes.map((prefix) => sql<boolean>`starts_with(name, ${prefix})`)))
    .execute();
}

/** With the call that played it, which may since have played it again as another episode. */
export function callsOfEpisode(db: Database, jobId: string, episodeId: string): Promise<CallRow[]> {
  const playedBy = db.selectFrom("episodes").select("call_id").where("id", "=", episodeId);
  return callsOf(db, jobId)
    .where((eb) => eb.or([eb("episode_id", "=", episodeId), eb("id", "=", playedBy)]))
    .execute();
}

export async function readOutcomes(
  db: Database,
  ids: string[],
): Promise<Map<string, Outcome<unknown> | null>> {
  const rows = await db.selectFrom("calls").select(["id", "outcome"]).where("id", "=", anyOf(ids)).execute();
  return new Map(rows.map(({ id, outcome }) => [id, outcome]));
}

function callsOf(db: Database, jobId: string): SelectQueryBuilder<Tables, "calls", CallRow> {
  return db
    .selectFrom("calls")
    .select(["id", "name", "episode_id as episodeId", "status", callFailed.as("failed")])
    .where("job_id", "=", jobId)
    .where("subject", "is not", null)
    .orderBy("seq");
}
