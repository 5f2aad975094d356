import type { Agent } from "../episodes/agent.ts";
import type { Analysis, CategoryDefinition } from "../results/analysis.ts";
import type { Finding } from "../results/finding.ts";
import type { Case, GivenSeed } from "../tasks/suite.ts";
import type { Task } from "../tasks/task.ts";
import type { TaskState } from "../tasks/task-state.ts";
import type { WatchedCase } from "./baseline.ts";
import type { JobSettings } from "./job.ts";

/** What a job was asked to do. */
export interface JobPlan {
  settings: JobSettings;
  input: JobInput;
}

/** What a job works on: its own copy, fixed when it is submitted. */
export interface JobInput {
  tasks: Task[];
  /** The ids of the tasks that ask for the lived-in home, and do not get it. */
  leftBare?: string[];
  seeds?: GivenSeed[];
  states?: ImportedState[];
  cases?: Case[];
  /** In a job with a baseline. */
  watched?: WatchedCase[];
  /** That of the gate which will decide on them. */
  margin?: number;
  /** To reproduce or analyse. */
  findings?: Finding[];
  /** The ids of the findings that it leaves out, since reviewers had dismissed them. */
  dismissed?: string[];
  excluded?: Analysis["excluded"];
  taxonomy?: CategoryDefinition[];
  /** To judge again. */
  episodes?: StoredEpisode[];
}

export interface ImportedState {
  taskId: string;
  state: TaskState;
}

export interface StoredEpisode {
  id: string;
  jobId: string;
  taskId: string;
  caseId: string | null;
  instruction: string;
  agent: Agent;
}

/** Submission has made sure that a job holds every task that it names. */
export function taskLookup({ tasks }: JobInput): (id: string) => Task {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  return (id) => {
    const task = byId.get(id);
    if (!task) throw new Error(`The job has no task ${id}`);
    return task;
  };
}
