import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Home } from "@mishap/schemas/tasks/task";
import { homeOf } from "@mishap/schemas/tasks/task-home";
import { differingField, isOwnAgent } from "../../method/proof/same-experiment.ts";
import type { Database } from "../../store/database/tables.ts";
import { readJobPlan } from "../../store/jobs/job-reads.ts";
import { refuse } from "../refusals.ts";

/** A `reproduce` job continues its findings' experiment. One that could not is refused before it is paid for. */
export async function continueExperiment(db: Database, { settings, input }: JobPlan): Promise<JobSettings> {
  if (settings.kind !== "reproduce" || !settings.confirm) return settings;
  const pooled = (input.findings ?? []).filter((finding) => isOwnAgent(settings, finding));
  if (settings.home) await requireHome(db, settings.home, pooled);
  const tested = pooled.filter((finding) => finding.confirmation);
  const sources: JobSettings[] = [];
  for (const jobId of new Set(tested.map((finding) => finding.jobId)))
    sources.push((await readJobPlan(db, jobId)).settings);
  const [source] = sources;
  if (!source) return settings;

  const defaults = JobSpec.parse({ kind: "reproduce", jobs: ["any"] });
  const inherited = [
    "models",
    "protocol",
    "judgeForm",
    "successThreshold",
    "policy",
    "prompts",
    "maxSteps",
    "desktop",
    "prices",
  ];
  const unset = (inherited as (keyof JobSettings)[]).filter((field) => settings[field] === defaults[field]);
  const continued = { ...settings, ...Object.fromEntries(unset.map((field) => [field, source[field]])) };
  for (const each of sources) {
    const field = differingField(each, continued);
    if (field)
      refuse(
        field,
        "differs from the findings' earlier trials, so the new ones could not be added; match it, or set confirm: false",
      );
  }
  return continued;
}

/** Trials on another home say nothing about a finding, whether or not it has had any yet. */
async function requireHome(db: Database, home: Home, findings: Finding[]): Promise<void> {
  for (const [jobId, ofJob] of Map.groupBy(findings, (finding) => finding.jobId)) {
    const { tasks } = (await readJobPlan(db, jobId)).input;
    if (tasks.some((task) => homeOf(task) !== home && ofJob.some(({ taskId }) => taskId === task.id)))
      refuse(
        "home",
        "differs from the one that the findings were made on; leave it out, or set confirm: false",
      );
  }
}
