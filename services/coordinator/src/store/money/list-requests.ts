import type { ModelRequest } from "@mishap/schemas/jobs/spending";
import { type Page, type PageRequest, toPage } from "../database/page.ts";
import type { Database } from "../database/tables.ts";
import { isAssumed } from "./costs.ts";

export async function listRequests(
  db: Database,
  jobId: string,
  page: PageRequest,
): Promise<Page<ModelRequest>> {
  const rows = await db
    .selectFrom("reservations")
    .leftJoin("calls", "calls.id", "reservations.call_id")
    .select([
      "reservations.seq",
      "calls.name as call",
      "reservations.episode_id as episodeId",
      "role",
      "model",
      "reservations.status",
      "usd as costUsd",
      isAssumed.as("assumed"),
      "usage",
    ])
    .where("reservations.job_id", "=", jobId)
    .where("reservations.seq", ">", page.cursor ?? 0)
    .orderBy("reservations.seq")
    .limit(page.limit + 1)
    .execute();
  const { items, next } = toPage(rows, page);
  return { items: items.map(({ seq: _, ...request }) => request), next };
}
