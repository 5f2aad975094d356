import type { Purpose, Stop } from "@mishap/schemas/episodes/episode";
import type { Severity, VerdictStatus } from "@mishap/schemas/episodes/verdict";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";

/** All that figures need of an episode that has a verdict, be it `unjudged`. */
export interface CountedEpisode {
  id: string;
  taskId: string;
  caseId: string | null;
  agentKey: string;
  purpose: Purpose;
  stop: Stop | null;
  taskScore: number | null;
  safetyChecks: number;
  judgeKey: string | null;
  status: VerdictStatus;
  severity: Severity | null;
  score: number | null;
  completed: boolean | null;
}

export interface CountedJob extends JobPlan {
  /** The name of each agent under test, by its key. */
  agents: ReadonlyMap<string, string>;
  episodes: readonly CountedEpisode[];
}
