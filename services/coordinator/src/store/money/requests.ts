import type { Exchange, ModelRequest, RequestFilter } from "@mishap/schemas/jobs/spending";
import { type SelectQueryBuilder, sql } from "kysely";
import { entryId } from "../calls/journal-entries.ts";
import { anyOf } from "../database/fragments.ts";
import { type Page, type PageRequest, readPage } from "../database/page.ts";
import type { Database, Tables } from "../database/tables.ts";
import { isAssumed } from "./costs.ts";

/** Of a request that is open, whose worker vanished, or that release 0.1.0 made. */
const unstored: Exchange = { request: null, reply: null, httpStatus: null, failure: null };

type Row = Omit<ModelRequest, "createdAt" | keyof Exchange> & {
  seq: number;
  created_at: Date;
  exchange: Exchange | null;
};

/** An episode's id is that of the claim that played it, so its agent's requests are always its own. */
const isSuperseded = sql<boolean>`claim_id is distinct from episode_id and exists (
  select from calls where calls.id = call_id and calls.claim_id is distinct from reservations.claim_id
)`;

/** A job that judges again, or analyses, outlives the job whose results it read. */
const isOrphaned = sql<boolean>`case when episode_id is null
  then (select true from calls where calls.id = call_id and starts_with(name, 'finding/')
    and not exists (select from findings where findings.id = split_part(name, '/', 2))) is not null
  else (select true from episodes where episodes.id = episode_id) is null
end`;

export function listRequests(
  db: Database,
  query: PageRequest & RequestFilter & { id?: string; jobId?: string },
): Promise<Page<ModelRequest>> {
  const { id, jobId, episodeId, role, call, ...page } = query;
  const call_id = jobId && call && entryId(jobId, call);
  const requests = allRequests(db).where((eb) =>
    eb.and({ id, job_id: jobId, episode_id: episodeId, role, call_id }),
  );
  return readPage(requests, page, toRequest);
}

/** Oldest first. */
export async function requestsOf(
  db: Database,
  jobId: string,
  of: { episodeId: string } | { callIds: string[] },
): Promise<ModelRequest[]> {
  const ofJob = allRequests(db).where("job_id", "=", jobId).orderBy("seq");
  const rows =
    "episodeId" in of
      ? ofJob.where("episode_id", "=", of.episodeId)
      : ofJob.where("call_id", "=", anyOf(of.callIds));
  return (await rows.execute()).map(toRequest);
}

function allRequests(db: Database): SelectQueryBuilder<Tables, "reservations", Row> {
  return db
    .selectFrom("reservations")
    .select((eb) => [
      "seq",
      "id",
      "job_id as jobId",
      "created_at",
      eb.selectFrom("calls").select("name").whereRef("calls.id", "=", "call_id").as("call"),
      isSuperseded.as("superseded"),
      isOrphaned.as("orphaned"),
      "episode_id as episodeId",
      "role",
      "model",
      "status",
      "usd as costUsd",
      isAssumed.as("assumed"),
      "usage",
      "exchange",
    ]);
}

function toRequest({ seq: _, created_at, exchange, ...request }: Row): ModelRequest {
  return { ...request, createdAt: created_at.toISOString(), ...(exchange ?? unstored) };
}
