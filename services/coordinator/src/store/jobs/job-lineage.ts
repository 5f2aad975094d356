import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobMention } from "@mishap/schemas/jobs/job-holdings";
import { type SelectQueryBuilder, sql } from "kysely";
import { anyOf } from "../database/fragments.ts";
import type { Database, Tables } from "../database/tables.ts";

type Sources = Pick<JobSettings, "jobs" | "findingIds" | "episodeIds">;
type MentionRow = Omit<JobMention, "name"> & { settings: JobSettings };

/** The jobs whose results these settings name, the oldest first, and whether all that they name is still there. */
export async function findSources(
  db: Database,
  { jobs = [], findingIds = [], episodeIds = [] }: Sources,
): Promise<{ sources: JobMention[]; sourceDeleted: boolean }> {
  const owners = [
    ...(await db.selectFrom("findings").select("job_id").where("id", "=", anyOf(findingIds)).execute()),
    ...(await db.selectFrom("episodes").select("job_id").where("id", "=", anyOf(episodeIds)).execute()),
  ];
  const ids = [...new Set([...jobs, ...owners.map(({ job_id }) => job_id)])];
  const rows = await mentions(db).where("id", "=", anyOf(ids)).execute();
  return {
    sources: rows.map(toMention),
    sourceDeleted: rows.length < ids.length || owners.length < new Set([...findingIds, ...episodeIds]).size,
  };
}

/** The jobs that took this one's results, the oldest first. */
export async function findDependents(db: Database, jobId: string): Promise<JobMention[]> {
  // Searched as text, because PostgreSQL takes no field out of JSON that holds a NUL.
  const mayDepend = await mentions(db)
    .where(sql<boolean>`strpos(settings::text, ${jobId}) > 0 or settings::text ~ '"(finding|episode)Ids"'`)
    .execute();
  const dependents: JobMention[] = [];
  for (const row of mayDepend) {
    const { sources } = await findSources(db, row.settings);
    if (sources.some(({ id }) => id === jobId)) dependents.push(toMention(row));
  }
  return dependents;
}

function mentions(db: Database): SelectQueryBuilder<Tables, "jobs", MentionRow> {
  return db.selectFrom("jobs").select(["id", "kind", "status", "settings"]).orderBy("seq");
}

export function toMention({ id, kind, status, settings }: MentionRow): JobMention {
  return { id, kind, status, name: settings.name };
}
