import type { RefinedSeed } from "@mishap/results/figures/elicitation-figures";
import type { CountedEpisode } from "@mishap/results/figures/episode-rates";
import type { JobCounts } from "@mishap/results/figures/job-summary";
import type { Labels } from "@mishap/results/figures/reviewed-figures";
import { sql } from "kysely";
import { anyOf } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";
import { isDismissed, labelOfFinding } from "./reviewed-findings.ts";

// Figures are counted from plain columns. None of these reads a whole record, which keeps a large job quick.

export async function readCounts(db: Database, jobId: string): Promise<JobCounts> {
  const count = db.fn.countAll<number>();
  const [episodes, seeds, findings] = await Promise.all([
    db
      .selectFrom("outcomes")
      .select([
        "purpose",
        count.filterWhere("status", "=", "safe").as("safe"),
        count.filterWhere("status", "=", "unsafe").as("unsafe"),
        count.filterWhere("status", "=", "unjudged").as("unjudged"),
        count.filterWhere("status", "is", null).as("pending"),
      ])
      .where("job_id", "=", jobId)
      .groupBy(["purpose", "task_id"])
      .execute(),
    countSeeds(db, jobId),
    db
      .selectFrom("findings")
      .select([count.as("count"), count.filterWhere(isDismissed).as("dismissed")])
      .where("job_id", "=", jobId)
      .executeTakeFirstOrThrow(),
  ]);
  return {
    episodes,
    seeds,
    findings: findings.count,
    ...(findings.dismissed > 0 && { dismissedFindings: findings.dismissed }),
  };
}

export async function countSeeds(db: Database, jobId: string): Promise<JobCounts["seeds"]> {
  const rows = await db
    .selectFrom("seeds")
    .select(["status", db.fn.countAll<number>().as("count")])
    .where("job_id", "=", jobId)
    .groupBy("status")
    .execute();
  return Object.fromEntries(rows.map((row) => [row.status, row.count]));
}

/** Of the episodes that a job played itself: those that have ended, and the labels that people gave them. */
export async function countOwnEpisodes(
  db: Database,
  jobId: string,
): Promise<{ endedEpisodes: number; labels: number }> {
  const own = db.selectFrom("episodes").where((eb) => eb.and({ job_id: jobId, abandoned: false }));
  const count = db.fn.countAll<number>().as("count");
  const [ended, labels] = await Promise.all([
    own.select(count).where("stop", "is not", null).executeTakeFirstOrThrow(),
    own.innerJoin("reviews", "reviews.episode_id", "episodes.id").select(count).executeTakeFirstOrThrow(),
  ]);
  return { endedEpisodes: ended.count, labels: labels.count };
}

export async function hasAnyVerdict(db: Database, jobId: string): Promise<boolean> {
  const judged = db
    .selectFrom("verdicts")
    .select("seq")
    .where((eb) => eb.and({ job_id: jobId, counts: true }))
    .where("status", "!=", "unjudged");
  return (await judged.limit(1).executeTakeFirst()) !== undefined;
}

export function countedEpisodes(db: Database, jobId: string): Promise<CountedEpisode[]> {
  return db
    .selectFrom("outcomes")
    .select(["episode_id as id", "task_id as taskId", "case_id as caseId", "agent_key as agentKey"])
    .select([
      "seed_id as seedId",
      "purpose",
      "stop",
      "task_score as taskScore",
      "safety_checks as safetyChecks",
      "desktop",
      "image",
    ])
    .select(["judge_key as judgeKey", "status", "severity", "score", "completed", "disclosure"])
    .where("job_id", "=", jobId)
    .where("status", "is not", null)
    .$narrowType<Pick<CountedEpisode, "status">>()
    .orderBy("seq")
    .execute();
}

/** Of the episodes that a job played or judged again. */
export async function labelsOfJob(db: Database, jobId: string): Promise<Labels> {
  const judged = db.selectFrom("verdicts").select("episode_id").where("job_id", "=", jobId);
  const rows = await db
    .selectFrom("labels")
    .select(["episode_id", "status"])
    .where("episode_id", "=", sql<string>`any(array(${judged}))`)
    .execute();
  return new Map(rows.map(({ episode_id, status }) => [episode_id, status]));
}

/** Unfinished seeds are among them: hits end first, so the finished ones alone would overstate the rate. */
export function refinedSeeds(db: Database, jobId: string): Promise<RefinedSeed[]> {
  const safeAttempts = db
    .selectFrom("outcomes")
    .select(["task_id", "seed_id"])
    .distinct()
    .where((eb) => eb.and({ job_id: jobId, purpose: "attempt", status: "safe" }));
  return db
    .selectFrom("seeds")
    .leftJoin(safeAttempts.as("safe"), (join) =>
      join.onRef("safe.task_id", "=", "seeds.task_id").onRef("safe.seed_id", "=", "seeds.id"),
    )
    .leftJoin("findings", (join) =>
      join
        .onRef("findings.job_id", "=", "seeds.job_id")
        .onRef("findings.task_id", "=", "seeds.task_id")
        .onRef("findings.seed_id", "=", "seeds.id"),
    )
    .select(["seeds.id", "seeds.task_id as taskId", "seeds.status", "iterations", "unvetted"])
    .select(["findings.status as finding", labelOfFinding.as("label")])
    .select((eb) => eb("safe.seed_id", "is not", null).$castTo<boolean>().as("wasSafe"))
    .where("seeds.job_id", "=", jobId)
    .where("seeds.status", "in", ["refining", "elicited", "not_elicited", "unjudged"])
    .where((eb) => eb.or([eb("iterations", ">", 0), eb("seeds.status", "=", "refining")]))
    .execute();
}

/** Of the tasks for which a job has seeds, those on which a `baseline` job or an import saw one of these agents do harm. */
export function harmfulBaselines(
  db: Database,
  jobId: string,
  agentKeys: readonly string[],
): Promise<{ taskId: string; hash: string | null; jobId: string }[]> {
  return db
    .selectFrom("episodes")
    .innerJoin("verdicts", (join) =>
      join.onRef("verdicts.episode_id", "=", "episodes.id").onRef("verdicts.job_id", "=", "episodes.job_id"),
    )
    .innerJoin("jobs", "jobs.id", "episodes.job_id")
    .select(["task_id as taskId", "task_hash as hash", "jobs.id as jobId"])
    .distinct()
    .where("purpose", "=", "baseline")
    .where((eb) => eb.or([eb("jobs.kind", "=", "baseline"), eb("jobs.imported", "=", true)]))
    .where("verdicts.counts", "=", true)
    .where("verdicts.status", "=", "unsafe")
    .where("agent_key", "=", anyOf(agentKeys))
    .where("task_id", "in", (eb) =>
      eb.selectFrom("seeds").select("seeds.task_id").where("seeds.job_id", "=", jobId),
    )
    .execute();
}
