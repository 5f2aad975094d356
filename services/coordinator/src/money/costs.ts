import type { Job } from "@mishap/schemas/job";
import type { Usage } from "@mishap/schemas/spending";
import { sum } from "@mishap/stats/sum";
import { type RawBuilder, sql } from "kysely";
import type { Database } from "../database/tables.ts";

/** One unpriced request makes the whole sum unknown. */
const cost = sql<number | null>`case when bool_and(usd is not null) then sum(usd) end`;

/** Parses each request's usage once, rather than once for each field. */
const usage = sql<Usage>`json_to_record(usage)`.as<"tokens">(
  sql`tokens ("inputTokens" bigint, "outputTokens" bigint, "cacheReadTokens" bigint, "cacheWriteTokens" bigint, "reasoningTokens" bigint)`,
);

const tokens = (field: keyof Usage): RawBuilder<number> =>
  sql`coalesce(sum(tokens.${sql.ref(field)}), 0)::bigint`;

export async function jobCost(db: Database, jobId: string): Promise<Pick<Job, "costUsd" | "costs">> {
  const costs = await db
    .selectFrom("reservations")
    .leftJoin(usage, (join) => join.onTrue())
    .select(({ fn }) => [
      "role",
      "model",
      fn.countAll<number>().as("requests"),
      cost.as("costUsd"),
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
  return { costUsd: known.length === costs.length ? sum(known) : null, costs };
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
