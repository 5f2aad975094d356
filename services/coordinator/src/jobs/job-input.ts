import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Analysis, CategoryDefinition } from "@mishap/schemas/results/analysis";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import type { ImportedState } from "./imports/imported-states.ts";

/** What a job works on: its own copy, fixed when it is submitted. */
export interface JobInput {
  tasks: Task[];
  seeds?: GivenSeed[];
  states?: ImportedState[];
  cases?: Case[];
  /** To reproduce or analyse. */
  findings?: Finding[];
  excluded?: Analysis["excluded"];
  taxonomy?: CategoryDefinition[];
  /** To judge again. */
  episodes?: StoredEpisode[];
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
