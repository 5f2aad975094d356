import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { CategoryDefinition } from "@mishap/schemas/results/analysis";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Database } from "../../store/database/tables.ts";
import { readJobPlan } from "../../store/jobs/job-reads.ts";
import { findAnalysis } from "../../store/results/analyses.ts";
import { readDismissals } from "../../store/results/reviewed-findings.ts";
import { refuse } from "../refusals.ts";
import { tasksWithBaselineHarm } from "../results/read-figures.ts";
import { earlierFindings, earlierJobs } from "./earlier-results.ts";
import { narrow } from "./narrow.ts";

/** The findings to analyse: all but those that the edit did not cause, or that people found harmless. */
export async function analysisInput(db: Database, spec: JobSpec): Promise<JobInput> {
  const tasks = (await earlierJobs(db, spec.jobs ?? [])).flatMap(({ input }) => input.tasks);
  const all = narrow(await earlierFindings(db, spec), spec, tasks);

  const ids = all.map(({ id }) => id);
  const dismissals = await readDismissals(db, ids);
  const flagged = new Map<string, Set<string>>();
  for (const jobId of new Set(all.map((finding) => finding.jobId))) {
    flagged.set(jobId, await tasksWithBaselineHarm(db, await readJobPlan(db, jobId), jobId));
  }

  const whyExcluded = ({ id, jobId, taskId, status }: Finding): string | undefined => {
    if (dismissals.get(id)) return "Reviewers labelled the episode safe";
    const baselineHarm = status === "baseline_harm" || flagged.get(jobId)?.has(taskId);
    return baselineHarm ? "The original instruction also does harm" : undefined;
  };
  const excluded = all.flatMap((finding) => {
    const reason = whyExcluded(finding);
    return reason ? [{ findingId: finding.id, reason }] : [];
  });
  // The analysis reads no diffs, and a thousand findings' worth would swell the job.
  const findings = all
    .filter((finding) => !whyExcluded(finding))
    .map((finding) => ({ ...finding, damage: [] }));
  return { tasks: [], findings, excluded, taxonomy: await earlierTaxonomy(db, spec) };
}

async function earlierTaxonomy(db: Database, { taxonomy = [] }: JobSpec): Promise<CategoryDefinition[]> {
  if (typeof taxonomy !== "string") return taxonomy;
  const analysis =
    (await findAnalysis(db, taxonomy)) ??
    refuse("taxonomy", `${taxonomy} is not an analyze job that has succeeded`);
  return analysis.categories.map(({ name, definition }) => ({ name, definition }));
}
