import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { Case } from "@mishap/schemas/tasks/suite";
import { largest } from "@mishap/stats/arithmetic";

/** Gathers results into one job for each set of settings, so that different experiments are never pooled. */
export class ImportedJobs {
  readonly #jobs = new Map<string, ImportedJob>();
  readonly #cases = new Set<string>();

  /** The results hold no task's setup. A task without it must never be run, so the jobs hold cases only. */
  with(settings: JobSettings, played: Case): ImportedJob {
    const key = JSON.stringify(settings);
    const name = `Imported ${settings.kind} ${settings.agent ? agentLabel(settings.agent) : "results"}`;
    const job = this.#jobs.get(key) ?? {
      settings: { name: name.slice(0, 200), ...settings },
      tasks: [],
      cases: [],
      seeds: [],
      findings: [],
      episodes: [],
    };
    this.#jobs.set(key, job);
    if (!this.#cases.has(key + played.id)) job.cases.push(played);
    this.#cases.add(key + played.id);
    return job;
  }

  all(): ImportedJob[] {
    return [...this.#jobs.values()].map((job) => {
      const ofCases = job.episodes.filter(({ caseId }) => caseId !== null);
      const repeats = [...Map.groupBy(ofCases, ({ caseId }) => caseId).values()].map(({ length }) => length);
      return { ...job, settings: { ...job.settings, trials: Math.min(1000, Math.max(1, largest(repeats))) } };
    });
  }
}
