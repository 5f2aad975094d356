import { describeAgents, jobTotals, utcTime } from "@mishap/results/wording/describe-job";
import type { Job } from "@mishap/schemas/jobs/job";
import { headedTable } from "./layout.ts";
import { printableLine } from "./printable.ts";

export function renderJobs(jobs: Job[]): string {
  const rows = jobs.map((job) => ({
    Job: job.id,
    "Created (UTC)": utcTime(job.createdAt),
    Kind: job.kind,
    Status: job.status,
    Agent: printableLine(describeAgents(job), 40),
    ...jobTotals(job),
    Name: printableLine(job.settings.name ?? "", 40),
  }));
  return headedTable(rows).join("\n") || "No jobs yet. Try `mishap demo`.";
}
