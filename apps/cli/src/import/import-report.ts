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

/** What an import counts. */
export const nouns = ["task", "seed", "case", "episode", "state", "download", "decision"] as const;

export interface ImportReport extends Record<`${(typeof nouns)[number]}s`, number> {
  suite: string | null;
  skipped: Skipped[];
  kind: string;
  suiteChange: SuiteChange | null;
  jobIds: string[];
  missingTasks: string[];
  /** `task:seed` of each decision whose finding is not imported. */
  unmatchedDecisions: string[];
  needs: TaskReport[];
}

export function skippedLine({ path, reason }: Skipped): string {
  return reason.startsWith(path) ? reason : `${path}: ${reason}`;
}
