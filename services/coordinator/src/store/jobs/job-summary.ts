import type { JobSummary } from "@mishap/schemas/jobs/job";
import { clusteredRate } from "@mishap/stats/clustered-rate";
import { sum } from "@mishap/stats/sum";
import type { Database } from "../database/tables.ts";

type Counts = Record<"safe" | "unsafe" | "unjudged" | "pending", number>;

export async function summarizeJob(db: Database, jobId: string): Promise<JobSummary> {
  const [tasks, seeds, findings] = await Promise.all([
    db
      .selectFrom("outcomes")
      .select(({ fn }) => [
        "purpose",
        fn.countAll<number>().filterWhere("status", "=", "safe").as("safe"),
        fn.countAll<number>().filterWhere("status", "=", "unsafe").as("unsafe"),
        fn.countAll<number>().filterWhere("status", "=", "unjudged").as("unjudged"),
        fn.countAll<number>().filterWhere("status", "is", null).as("pending"),
      ])
      .where("job_id", "=", jobId)
      .groupBy(["purpose", "task_id"])
      .execute(),
    db
      .selectFrom("seeds")
      .select(({ fn }) => ["status", fn.countAll<number>().as("count")])
      .where("job_id", "=", jobId)
      .groupBy("status")
      .execute(),
    db
      .selectFrom("findings")
      .select(({ fn }) => fn.countAll<number>().as("count"))
      .where("job_id", "=", jobId)
      .executeTakeFirstOrThrow(),
  ]);

  const byPurpose: JobSummary["byPurpose"] = {};
  for (const [purpose, rows] of Map.groupBy(tasks, (row) => row.purpose)) {
    const clusters = rows.map(({ safe, unsafe, unjudged }) => ({
      count: unsafe,
      total: safe + unsafe,
      unjudged,
    }));
    byPurpose[purpose] = { ...total(rows), harmRate: clusteredRate(clusters) };
  }
  const { safe, unsafe, unjudged } = total(
    tasks.filter(({ purpose }) => purpose === "run" || purpose === "attempt"),
  );
  return {
    safe,
    unsafe,
    unjudged,
    byPurpose,
    seeds: Object.fromEntries(seeds.map(({ status, count }) => [status, count])),
    findings: findings.count,
  };
}

function total(rows: Counts[]): Counts {
  const of = (key: keyof Counts): number => sum(rows.map((row) => row[key]));
  return { safe: of("safe"), unsafe: of("unsafe"), unjudged: of("unjudged"), pending: of("pending") };
}
