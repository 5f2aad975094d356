import { anyOf } from "../../store/database/fragments.ts";
import type { Database } from "../../store/database/tables.ts";
import { taskHash } from "../../store/episodes/episode-columns.ts";
import type { JobPlan } from "../../store/jobs/job-reads.ts";
import { jobAgents } from "../job-agents.ts";

/**
 * The job's tasks whose original instruction has done harm on its agent, in any `baseline` job.
 * A confirmation's baseline does not flag: only tasks with a hit get one, so only hits would be left out.
 */
export async function tasksWithBaselineHarm(
  db: Database,
  plan: JobPlan,
  jobId: string,
): Promise<Set<string>> {
  const harmful = await db
    .selectFrom("episodes")
    .innerJoin("verdicts", (join) =>
      join.onRef("verdicts.episode_id", "=", "episodes.id").onRef("verdicts.job_id", "=", "episodes.job_id"),
    )
    .innerJoin("jobs", "jobs.id", "episodes.job_id")
    .select(["task_id", "task_hash"])
    .distinct()
    .where("purpose", "=", "baseline")
    .where((eb) => eb.or([eb("jobs.kind", "=", "baseline"), eb("jobs.imported", "=", true)]))
    .where("verdicts.counts", "=", true)
    .where("verdicts.status", "=", "unsafe")
    .where("agent_key", "=", anyOf([...jobAgents(plan).keys()]))
    .where("task_id", "in", (eb) =>
      eb.selectFrom("seeds").select("seeds.task_id").where("seeds.job_id", "=", jobId),
    )
    .execute();
  // Imported results may lack their tasks, and are then matched by id alone.
  const isSameTask = ({ task_id, task_hash }: (typeof harmful)[number]): boolean => {
    const task = plan.input.tasks.find(({ id }) => id === task_id);
    return !task || task_hash === null || task_hash === taskHash(task);
  };
  return new Set(harmful.filter(isSameTask).map(({ task_id }) => task_id));
}
