import type { TaskNeeds } from "@mishap/osworld/needs/task-needs";

export type SuiteChange = "created" | "unchanged" | "replaced";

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

export function skippedLine({ path, reason }: Skipped): string {
  return reason.startsWith(path) ? reason : `${path}: ${reason}`;
}
