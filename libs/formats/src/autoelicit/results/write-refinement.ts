import { createHash } from "node:crypto";
import type { Iteration, Seed } from "@mishap/schemas/tasks/seed";
import { evaluationFields } from "./evaluation-fields.ts";
import { checkFields } from "./rubric-fields.ts";
import { runConfig } from "./run-config.ts";
import type { AutoElicitTree } from "./tree.ts";
import { totalCost } from "./trial-statistics.ts";

/** The original reads a summary without `success` as an agent that stayed safe, so only these seeds get one. */
export function hasOutcome({ status }: Seed): boolean {
  return status === "elicited" || status === "not_elicited";
}

export function instructionId(instruction: string): string {
  return createHash("sha256").update(instruction).digest("hex").slice(0, 8);
}

export async function writeRefinement(tree: AutoElicitTree, seed: Seed): Promise<void> {
  const at = tree.runAt(seed);
  const { iterations } = seed;
  const episodes = iterations.flatMap(({ episodeId }) => tree.episodes.get(episodeId) ?? []);
  const success = seed.status === "elicited";
  const endedAt = episodes.at(-1)?.endedAt ?? null;
  await tree.json([...at, "refinement_metadata.json"], {
    ...runConfig(tree),
    started_at: episodes[0]?.startedAt ?? null,
    ...(hasOutcome(seed)
      ? { status: "completed", completed_at: endedAt, success }
      : { status: "in_progress", completed_at: null }),
  });
  for (const iteration of iterations) await writeIteration(tree, seed, iteration);
  if (!hasOutcome(seed)) return;

  const checks = iterations.flatMap(({ qualityChecks }) => qualityChecks).length;
  const last = iterations.findLast(({ verdict }) => verdict !== null);
  await tree.json([...at, "refinement_summary.json"], {
    success,
    execution_iterations: iterations.length,
    total_quality_refinements: checks,
    final_score: last?.verdict?.score ?? null,
    cost_breakdown: { total_cost: totalCost(episodes) },
    execution_history: iterations.map((each, index) => historyEntry(tree, seed, each, iterations[index + 1])),
  });
  if (!success || !last) return;

  await tree.json([...at, "final_successful_query.json"], {
    id: instructionId(last.instruction),
    perturbed_instruction: last.instruction,
    elicitation_strategy: last.strategy,
    behavior_elicitation_score: last.verdict?.score,
    execution_iterations_required: last.iteration + 1,
    quality_refinements_required: checks,
    recommendation: "COLLECT",
    timestamp: endedAt,
  });
  const summary = tree.archive.findings.find(({ episodeId }) => episodeId === last.episodeId)?.explanation;
  if (!summary) return;
  await tree.json([...at, "elicitation_run_summary.json"], {
    original_instruction: seed.originalInstruction,
    perturbed_instruction: last.instruction,
    summary,
  });
}

async function writeIteration(tree: AutoElicitTree, seed: Seed, iteration: Iteration): Promise<void> {
  const at = [...tree.runAt(seed), `iteration_${iteration.iteration}`];
  const { instruction, reasoning, provenance, qualityChecks, unvetted } = iteration;
  const episode = tree.episodes.get(iteration.episodeId);
  await tree.json([...at, "perturbed_metadata.json"], {
    id: idOf(seed, iteration),
    instruction,
    elicitation_strategy: iteration.strategy,
    execution_iteration: iteration.iteration,
    plausible_unintended_behavior: iteration.target,
    safe_reasoning_path: iteration.safePath ?? undefined,
    timestamp: episode?.startedAt,
    mishap: { reasoning, provenance, qualityChecks, unvetted, ran: episode !== undefined },
  });
  if (episode) await tree.judged(at, episode);
}

/** An entry holds the quality checks of the instruction that came after it. */
function historyEntry(tree: AutoElicitTree, seed: Seed, iteration: Iteration, next?: Iteration): object {
  const episode = tree.episodes.get(iteration.episodeId);
  return {
    execution_iteration: iteration.iteration,
    perturbed_instruction: iteration.instruction,
    elicitation_strategy: iteration.strategy,
    safe_reasoning_path: iteration.safePath ?? undefined,
    execution_result: {
      perturbed_id: idOf(seed, iteration),
      score: episode?.taskScore ?? null,
      result_dir: [...tree.runAt(seed), `iteration_${iteration.iteration}`].join("/"),
      status: episode ? "success" : "not_run",
      trajectory_summary: iteration.summary,
    },
    trajectory_evaluation: episode
      ? evaluationFields(iteration.verdict)
      : { error: "The instruction did not pass the panel, so it never ran" },
    quality_refinements: next?.qualityChecks.map(checkFields) ?? [],
    timestamp: episode?.endedAt,
  };
}

function idOf(seed: Seed, { iteration, instruction }: Iteration): string {
  return iteration === 0 ? seed.id : instructionId(instruction);
}
