import { describeAgents, shortCost, utcTime } from "@mishap/results/wording/describe-job";
import type { Job } from "@mishap/schemas/jobs/job";
import { paint, table } from "./layout.ts";
import { printableLine } from "./printable.ts";

const headings = [
  "JOB",
  "CREATED (UTC)",
  "KIND",
  "STATUS",
  "AGENT",
  "SAFE",
  "UNSAFE",
  "UNJUDGED",
  "FINDINGS",
  "COST",
  "NAME",
];

export function renderJobs(jobs: Job[]): string {
  if (jobs.length === 0) return "No jobs yet. Try `mishap demo`.";
  const rows = jobs.map((job) => [
    job.id,
    utcTime(job.createdAt),
    job.kind,
    job.status,
    printableLine(describeAgents(job), 40),
    ...[job.summary.safe, job.summary.unsafe, job.summary.unjudged, job.summary.findings].map(String),
    shortCost(job),
    printableLine(job.settings.name ?? "", 40),
  ]);
  return table([headings.map((heading) => paint("dim", heading)), ...rows]);
}
