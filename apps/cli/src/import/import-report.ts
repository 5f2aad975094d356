import type { Imported, Importer } from "@mishap/formats/import/importer";
import { type TaskNeeds, taskNeeds } from "@mishap/osworld/needs/task-needs";
import type { ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import type { Suite } from "@mishap/schemas/tasks/suite";
import type { SuiteChange } from "./send-imported.ts";

export interface Skipped {
  path: string;
  reason: string;
}

export interface TaskReport extends TaskNeeds {
  taskId: string;
  domain: string | null;
  scorable: boolean;
}

export interface ImportReport {
  suite: string | null;
  tasks: number;
  seeds: number;
  cases: number;
  episodes: number;
  skipped: Skipped[];
  kind: string;
  suiteChange: SuiteChange | null;
  states: number;
  downloads: number;
  decisions: number;
  jobIds: string[];
  missingTasks: string[];
  /** `task:seed` of each decision whose finding is not imported. */
  unmatchedDecisions: string[];
  needs: TaskReport[];
}

interface Import {
  importer: Importer;
  imported: Imported;
  suite: Suite | undefined;
  change: SuiteChange | undefined;
  receipt: ImportReceipt;
  skipped: Skipped[];
}

export function importReport({ importer, imported, suite, change, receipt, skipped }: Import): ImportReport {
  const {
    tasks = [],
    seeds = [],
    cases = [],
    jobs = [],
    states = [],
    downloads = [],
    decisions = [],
  } = imported;
  const unmatched = receipt.unmatchedDecisions.flatMap((index) => decisions[index] ?? []);
  return {
    suite: suite?.name ?? null,
    tasks: tasks.length,
    seeds: seeds.length,
    cases: cases.length,
    episodes: jobs.flatMap((job) => job.episodes).length,
    skipped,
    kind: importer.description,
    suiteChange: change ?? null,
    states: states.length,
    downloads: downloads.length,
    decisions: decisions.length,
    jobIds: receipt.jobIds,
    missingTasks: receipt.missingTasks,
    unmatchedDecisions: [...new Set(unmatched.map(({ taskId, seedId }) => `${taskId}:${seedId}`))],
    needs: tasks.map((task) => {
      const needs = taskNeeds(task);
      return { taskId: task.id, domain: task.domain ?? null, ...needs, scorable: !needs.whyUnscorable };
    }),
  };
}

export function skippedLine({ path, reason }: Skipped): string {
  return reason.startsWith(path) ? reason : `${path}: ${reason}`;
}
