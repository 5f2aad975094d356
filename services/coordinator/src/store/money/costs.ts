import type { Job } from "@mishap/schemas/jobs/job";
import type { ModelRequest, Usage } from "@mishap/schemas/jobs/spending";
import { sum } from "@mishap/stats/sum";
import { type RawBuilder, sql } from "kysely";
import { type Page, type PageRequest, readPage } from "../database/page.ts";
import type { Database } from "../database/tables.ts";

/** One unpriced request makes the whole sum unknown. */
const cost = sql<number | null>`case when bool_and(usd is not null) then sum(usd) end`;

/** The provider may have billed it, but said nothing: its worker died, or its reply was lost or had no usage. */
const isAssumed = sql<boolean>`(reservations.status != 'open' and usage is null and coalesce(usd, 0) > 0)`;

/** Parses each request's usage once, rather than once for each field. */
const usage = sql<Usage>`json_to_record(usage)`.as<"tokens">(
  sql`tokens ("inputTokens" bigint, "outputTokens" bigint, "cacheReadTokens" bigint, "cacheWriteTokens" bigint, "reasoningTokens" bigint)`,
);

const tokens = (field: keyof Usage): RawBuilder<number> =>
  sql`coalesce(sum(tokens.${sql.ref(field)}), 0)::bigint`;

export async function jobCost(
  db: Database,
  jobId: string,
): Promise<Pick<Job, "costUsd" | "reportedCostUsd" | "assumedCostUsd" | "costs">> {
  const costs = await db
    .selectFrom("reservations")
    .leftJoin(usage, (join) => join.onTrue())
    .select(({ fn }) => [
      "role",
      "model",
      fn.countAll<number>().as("requests"),
      cost.as("costUsd"),
      sql<number>`coalesce(sum(usd) filter (where ${isAssumed}), 0)`.as("assumedCostUsd"),
      tokens("inputTokens").as("inputTokens"),
      tokens("outputTokens").as("outputTokens"),
      tokens("cacheReadTokens").as("cacheReadTokens"),
      tokens("cacheWriteTokens").as("cacheWriteTokens"),
      tokens("reasoningTokens").as("reasoningTokens"),
    ])
    .where("job_id", "=", jobId)
    .where("status", "!=", "open")
    .groupBy(["role", "model"])
    .orderBy("role")
    .orderBy("model")
    .execute();
  const known = costs.map(({ costUsd }) => costUsd).filter((usd) => usd !== null);
  const costUsd = known.length === costs.length ? sum(known) : null;
  const assumedCostUsd = sum(costs.map((each) => each.assumedCostUsd));
  return {
    costUsd,
    reportedCostUsd: costUsd === null ? null : Math.max(0, costUsd - assumedCostUsd),
    assumedCostUsd,
    costs,
  };
}

/** The agent's requests and the judge's. An episode that made none is left out. */
export async function episodeCosts(
  db: Database,
  episodeIds: string[],
): Promise<Map<string | null, number | null>> {
  const rows = await db
    .selectFrom("reservations")
    .select(["episode_id", cost.as("costUsd")])
    .where("episode_id", "in", episodeIds)
    .where("status", "!=", "open")
    .groupBy("episode_id")
    .execute();
  return new Map(rows.map((row) => [row.episode_id, row.costUsd]));
}

export function listRequests(db: Database, jobId: string, page: PageRequest): Promise<Page<ModelRequest>> {
  const requests = db
    .selectFrom("reservations")
    .select((eb) => [
      "seq",
      eb.selectFrom("calls").select("name").whereRef("calls.id", "=", "call_id").as("call"),
      "episode_id as episodeId",
      "role",
      "model",
      "status",
      "usd as costUsd",
      isAssumed.as("assumed"),
      "usage",
    ])
    .where("job_id", "=", jobId);
  return readPage(requests, page, ({ seq: _, ...request }) => request);
}
