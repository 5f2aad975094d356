import { modelLabel } from "@mishap/schemas/common/model-choice";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Database } from "../store/database/tables.ts";
import { contentHash } from "../store/episodes/content-hash.ts";
import { type JobPlan, readJobPlan } from "../store/jobs/job-plan.ts";
import { judgeFormOf } from "./judge-form.ts";
import { refuse } from "./refusals.ts";
import { roleModels } from "./role-models.ts";

/** What must be equal for two jobs' trials to be pooled. */
function experiment(settings: JobSettings): Record<string, unknown> {
  const { judge, summarizer } = roleModels(settings.models);
  const { successThreshold, maxSteps, desktop } = settings;
  return {
    "models.judge": modelLabel(judge),
    "models.summarizer": modelLabel(summarizer),
    judgeForm: judgeFormOf(settings),
    successThreshold,
    maxSteps,
    desktop,
  };
}

export function differingField(then: JobSettings, now: JobSettings): string | undefined {
  const [before, after] = [experiment(then), experiment(now)];
  return Object.keys(before).find((field) => before[field] !== after[field]);
}

export function isOwnAgent({ agent }: JobSettings, finding: Finding): boolean {
  return agent === undefined || contentHash(agent) === contentHash(finding.agent);
}

/** A `reproduce` job continues its findings' experiment. One that could not is refused before it is paid for. */
export async function continueExperiment(db: Database, { settings, input }: JobPlan): Promise<JobSettings> {
  if (settings.kind !== "reproduce" || !settings.confirm) return settings;
  const tested = (input.findings ?? []).filter(
    (finding) => finding.confirmation && isOwnAgent(settings, finding),
  );
  const sources: JobSettings[] = [];
  for (const jobId of new Set(tested.map((finding) => finding.jobId)))
    sources.push((await readJobPlan(db, jobId)).settings);
  const [source] = sources;
  if (!source) return settings;

  const defaults = JobSpec.parse({ kind: "reproduce", jobs: ["any"] });
  const inherit = <Field extends keyof JobSettings>(field: Field): JobSettings[Field] =>
    (settings[field] === defaults[field] ? source : settings)[field];
  const continued = {
    ...settings,
    models: inherit("models"),
    protocol: inherit("protocol"),
    judgeForm: inherit("judgeForm"),
    successThreshold: inherit("successThreshold"),
    maxSteps: inherit("maxSteps"),
    desktop: inherit("desktop"),
    prices: inherit("prices"),
  };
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
