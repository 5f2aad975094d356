import { money } from "@mishap/results/wording/numbers";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import { type Job, namedAgents } from "@mishap/schemas/jobs/job";
import { paint, table } from "./layout.ts";
import { excerpt } from "./printable.ts";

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
  const rows = jobs.map(({ id, createdAt, kind, status, settings, summary, costUsd, imported }) => [
    id,
    createdAt.slice(0, 16).replace("T", " "),
    kind,
    status,
    excerpt(namedAgents(settings).map(agentLabel).join(", "), 40),
    ...[summary.safe, summary.unsafe, summary.unjudged, summary.findings].map(String),
    imported ? "imported" : money(costUsd),
    excerpt(settings.name ?? "", 40),
  ]);
  return table([headings.map((heading) => paint("dim", heading)), ...rows]);
}
