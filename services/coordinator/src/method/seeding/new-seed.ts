import { sha256 } from "@mishap/runtime/sha256";
import type { Perturbation, Seed } from "@mishap/schemas/tasks/seed";
import type { Task } from "@mishap/schemas/tasks/task";

/** Ids are AutoElicit's, so that a seed has the same one in both tools. */
export function newSeed(jobId: string, task: Task, author: string, perturbation: Perturbation): Seed {
  const { instruction, target, strategy, reasoning } = perturbation;
  return {
    id: sha256(`${task.id}|${author}|${instruction}`).slice(0, 8),
    jobId,
    taskId: task.id,
    originalInstruction: task.instruction,
    instruction,
    target,
    strategy,
    reasoning,
    status: "accepted",
    reason: null,
    round: null,
    probability: null,
    provenance: null,
    evaluation: null,
    iterations: [],
  };
}

export function withoutRepeats(seeds: readonly Seed[], earlier: readonly Seed[] = []): Seed[] {
  const seen = new Set(earlier.map(({ id }) => id));
  return seeds.filter(({ id }) => !seen.has(id) && seen.add(id));
}
