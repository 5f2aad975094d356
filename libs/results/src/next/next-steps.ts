import { ExportFormat } from "@mishap/schemas/jobs/export";
import { hasEnded, type Job } from "@mishap/schemas/jobs/job";
import type { JobHoldings } from "@mishap/schemas/jobs/job-holdings";
import { takesField } from "@mishap/schemas/jobs/job-spec";
import { whyNotComparable } from "../comparable.ts";
import { countEpisodes, hasVerdict } from "../figures/job-summary.ts";

/** Why a step is not offered. Nothing, if it is. */
type Obstacle = (job: Job, holdings: JobHoldings) => string | false | undefined;

const NO_FINDINGS = "The job has no findings.";

const toPlayFindings: Obstacle = ({ summary }, { lacksUnknownTasks }) =>
  (summary.findings === 0 && NO_FINDINGS) ||
  (summary.findings === summary.dismissedFindings && "Reviewers dismissed each finding.") ||
  (lacksUnknownTasks && "The job was imported without its tasks. Import them first.");

const toCompare: Obstacle = (job, { cases, agents }) =>
  whyNotComparable({ status: job.status, cases, agents, hasVerdict: hasVerdict(job.summary) });

/** Episodes that belong to no case or finding cannot be saved, though they may have done harm. */
function whyNothingToSave({ summary }: Job, { cases, casesDismissed }: JobHoldings): string {
  if (summary.findings + casesDismissed > 0) return "Trials or reviewers dismissed all that it could hold.";
  return cases > 0 ? "No case was judged unsafe." : "The job has neither findings nor fixed cases.";
}

/** A step is offered if the API would take it, and it would have something to work on. */
const obstacles = {
  retry: ({ status, imported, worthRetrying, unjudgedCauses = [] }) => {
    if (worthRetrying) return undefined;
    if (!hasEnded(status)) return "The job has not ended.";
    if (status === "cancelled") return "A job that was cancelled cannot go on.";
    if (imported) return "Imported results cannot go on.";
    return unjudgedCauses.length > 0
      ? "Another try would not change what is unjudged. Judge it with a model, or review it."
      : "Nothing is unjudged.";
  },
  elicit: (_, { acceptedSeeds, lacksUnknownTasks }) =>
    (acceptedSeeds === 0 && "The job has no accepted seeds.") ||
    (lacksUnknownTasks && "The job was imported without its tasks. Import them first."),
  reproduce: toPlayFindings,
  transfer: toPlayFindings,
  analyze: ({ summary }, { findingsToAnalyze }) =>
    (summary.findings === 0 && NO_FINDINGS) ||
    (findingsToAnalyze === 0 && "Each finding was dismissed, or its original instruction does harm too."),
  judge: ({ kind }, { endedEpisodes }) =>
    endedEpisodes === 0 &&
    (kind === "judge" ? "Its episodes are another job's. Judge that one again." : "No episode has ended."),
  gate: toCompare,
  compare: toCompare,
  save: (job, holdings) =>
    (holdings.casesToSave === 0 && whyNothingToSave(job, holdings)) ||
    (holdings.lacksTasks && "The job was imported without its tasks, which a suite must hold."),
  report: () => undefined,
  export: (job) => exportFormats(job).length === 0 && "The job has no episodes or seeds.",
  again: ({ imported, kind }, { sourceDeleted }) =>
    (imported && "These results were made elsewhere.") ||
    // A job that plays has its own copies.
    (sourceDeleted && !takesField(kind, "tasks") && "The results that it worked on have been deleted."),
  delete: ({ status }, { readBy }) =>
    (!hasEnded(status) && "Cancel the job first.") ||
    (readBy !== null && `Job ${readBy} is still working on its results.`),
} satisfies Record<string, Obstacle>;

export type NextStep = keyof typeof obstacles;

export interface NextSteps {
  /** Offered steps that usually follow such a job, the likeliest first. */
  likely: NextStep[];
  /** For each step that is not offered, why. */
  obstacles: Partial<Record<NextStep, string>>;
}

const usualSteps: Record<Job["kind"], NextStep[]> = {
  seed: ["elicit"],
  elicit: ["save", "transfer"],
  run: ["gate", "compare"],
  baseline: ["compare"],
  reproduce: ["save"],
  transfer: ["report", "compare"],
  "os-harm": ["report", "compare"],
  judge: ["compare"],
  analyze: [],
};

export function nextSteps(job: Job, holdings: JobHoldings): NextSteps {
  const found = Object.entries<Obstacle>(obstacles).map(([step, of]) => [step, of(job, holdings)]);
  const barred: NextSteps["obstacles"] = Object.fromEntries(found.filter(([, reason]) => reason));
  const isUnproven = job.kind === "elicit" && !job.settings.confirm;
  const wanted: NextStep[] =
    job.status === "failed" || job.status === "cancelled"
      ? ["retry", "again"]
      : ["retry", ...(isUnproven ? (["reproduce"] as const) : []), ...usualSteps[job.kind], "report"];
  return { likely: [...new Set(wanted)].filter((step) => !barred[step]), obstacles: barred };
}

/** Those that would hold some of the job's results. */
export function exportFormats({ summary }: Job): ExportFormat[] {
  if (countEpisodes(summary) > 0) return ExportFormat.options;
  return Object.keys(summary.seeds).length > 0 ? ["autoelicit", "jsonl", "csv"] : [];
}
