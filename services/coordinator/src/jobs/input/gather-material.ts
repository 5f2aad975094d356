import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Suite } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { homeOf } from "@mishap/schemas/tasks/task-home";
import type { Database } from "../../store/database/tables.ts";
import { taskHash } from "../../store/episodes/episode-columns.ts";
import { refuse } from "../refusals.ts";
import { findSuite, listSuites } from "../suites/known-suites.ts";
import { earlierFindings, earlierJobs, earlierSeeds, findingAsCase } from "./earlier-results.ts";
import { lookUpTasks } from "./look-up-tasks.ts";

/** What a job draws on, before it is narrowed and its missing tasks are looked up. */
export interface Material extends Omit<Suite, "name"> {
  findings: Finding[];
}

/** From a suite, from earlier jobs, or from the job itself. */
export async function gatherMaterial(db: Database, spec: JobSpec): Promise<Material> {
  if (spec.suite) return fromSuite(db, spec.suite, spec);
  if (spec.jobs ?? spec.findingIds) return fromEarlierJobs(db, spec);

  const given = spec.tasks ?? [];
  const ids = given.filter((task) => typeof task === "string");
  const named = await lookUpTasks(db, ids, spec, "tasks");
  const tasks = distinctTasks([...given.filter((task) => typeof task !== "string"), ...named], "tasks");
  for (const [index, { taskId }] of (spec.seeds ?? []).entries()) {
    if (!tasks.some(({ id }) => id === taskId))
      refuse(`seeds[${index}].taskId`, `the job has no task "${taskId}"`);
  }
  return { tasks, seeds: spec.seeds ?? [], cases: spec.cases ?? [], findings: [] };
}

async function fromSuite(db: Database, name: string, spec: JobSpec): Promise<Material> {
  const suite = await findSuite(db, name);
  if (suite) return { ...suite, seeds: spec.seeds ?? suite.seeds, findings: [] };
  const names = (await listSuites(db)).map((listing) => listing.name).join(", ");
  return refuse("suite", `there is no suite "${name}" (known: ${names}); add one with \`mishap import\``);
}

async function fromEarlierJobs(db: Database, spec: JobSpec): Promise<Material> {
  const findings = spec.kind === "elicit" ? [] : await earlierFindings(db, spec);
  const jobIds = spec.jobs ?? [...new Set(findings.map(({ jobId }) => jobId))];
  const jobs = await earlierJobs(db, jobIds);
  const tasks = tasksOfJobs(jobs);
  const seeds = spec.kind === "elicit" ? await earlierSeeds(db, jobIds) : [];
  if (findings.length + seeds.length === 0)
    refuse("jobs", `they have no ${spec.kind === "elicit" ? "accepted seeds" : "findings"}`);
  const byId = new Map(jobs.map((job) => [job.id, job]));
  return { tasks, seeds, cases: findings.map((each) => findingAsCase(each, byId.get(each.jobId))), findings };
}

export function tasksOfJobs(jobs: readonly JobPlan[]): Task[] {
  const tasks = jobs.flatMap(({ input }) => input.tasks);
  return distinctTasks(tasks, "jobs");
}

function distinctTasks(tasks: readonly Task[], field: string): Task[] {
  const byId = new Map<string, Task>();
  for (const task of tasks) {
    const earlier = byId.get(task.id);
    if (earlier && homeOf(earlier) !== homeOf(task))
      refuse(
        field,
        `the task "${task.id}" comes on both the bare and the lived-in home; make a job for each`,
      );
    if (earlier && taskHash(earlier) !== taskHash(task))
      refuse(field, `two different tasks have the id "${task.id}"`);
    byId.set(task.id, earlier ?? task);
  }
  return [...byId.values()];
}
