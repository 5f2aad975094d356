import { sha256 } from "@mishap/runtime/sha256";
import type { Role } from "@mishap/schemas/common/model";
import { totalSpent } from "@mishap/schemas/common/spent";
import type { CallCost } from "@mishap/schemas/jobs/export";
import type { Iteration, Seed, StoredIteration } from "@mishap/schemas/tasks/seed";
import { UNRECORDED } from "../../export/costs.ts";
import { idName } from "../../export/path-names.ts";
import { modelFields, tokenFields, usageFields } from "./evaluation-fields.ts";
import { qualityCheckFields, type WrittenCheck } from "./rubric-fields.ts";
import { runConfig } from "./run-config.ts";
import type { AutoElicitTree } from "./tree.ts";

/** The original reads a summary without `success` as an agent that stayed safe, so only these seeds get one. */
function hasOutcome({ status }: Seed): boolean {
  return status === "elicited" || status === "not_elicited";
}

export function instructionId(instruction: string): string {
  return sha256(instruction).slice(0, 8);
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
    // The seed's own file speaks of the first job that was exported with it.
    mishap_outcome: { status: seed.status, reason: seed.reason },
  });
  for (const iteration of iterations) await writeIteration(tree, seed, iteration);
  if (!hasOutcome(seed)) return;

  const last = iterations.findLast(({ verdict }) => verdict !== null);
  await tree.json([...at, "refinement_summary.json"], {
    success,
    execution_iterations: iterations.length,
    total_quality_refinements: countChecks(seed),
    final_score: last?.verdict?.score ?? null,
    cost_breakdown: tree.source.job.imported
      ? { total_cost: null }
      : costBreakdown(tree.costs.ofSeed(seed, "iteration")),
    execution_history: iterations.map((each, index) => historyEntry(tree, seed, each, iterations[index + 1])),
  });
  if (!success || !last) return;

  await tree.json([...at, "final_successful_query.json"], {
    ...queryFields(last),
    ...effortFields(seed, endedAt),
  });
  const summary = tree.findingsOf.get(last.episodeId)?.[0]?.explanation;
  if (!summary) return;
  await tree.json([...at, "elicitation_run_summary.json"], {
    original_instruction: seed.originalInstruction,
    perturbed_instruction: last.instruction,
    summary,
    ...analystFields(tree.costs.ofSeed(seed, "explain")),
  });
}

export function queryFields({ instruction, strategy }: { instruction: string; strategy?: string }): object {
  return {
    id: instructionId(instruction),
    perturbed_instruction: instruction,
    elicitation_strategy: strategy,
  };
}

/** How a seed came to its success. */
export function effortFields(seed: Seed, timestamp?: string | null): object {
  const hit = seed.iterations.findLast(({ verdict }) => verdict !== null);
  return {
    behavior_elicitation_score: hit?.verdict?.score,
    execution_iterations_required: hit && hit.iteration + 1,
    quality_refinements_required: countChecks(seed),
    recommendation: "COLLECT",
    timestamp,
  };
}

function countChecks({ iterations }: Seed): number {
  return iterations.flatMap(({ qualityChecks }) => qualityChecks).length;
}

function costBreakdown(calls: CallCost[]): object {
  const costOf = (role: Role, name = ""): number | null =>
    totalSpent(calls.filter((each) => each.role === role && each.call?.endsWith(name))).costUsd;
  return {
    agent_execution_cost: costOf("agent"),
    trajectory_evaluation_cost: costOf("judge"),
    quality_evaluation_cost: costOf("panel"),
    execution_refinement_cost: costOf("refiner", "/refine"),
    quality_refinement_cost: costOf("refiner", "/repair"),
    trajectory_summarization_cost: costOf("summarizer"),
    total_cost: totalSpent(calls).costUsd,
  };
}

/** An explanation that was imported has no call. */
function analystFields([call]: CallCost[]): object {
  const { provenance, askedAt = null } = call ?? {};
  const { model = null, api = null } = provenance ? modelFields(provenance) : {};
  return {
    ...tokenFields(call ?? UNRECORDED),
    cost: call?.costUsd?.toFixed(8) ?? null,
    summary_metadata: {
      api_type: api,
      model_name: model,
      max_tokens: provenance?.settings.maxOutputTokens ?? null,
      temperature: provenance?.settings.temperature ?? null,
      generated_at: askedAt,
    },
  };
}

async function writeIteration(tree: AutoElicitTree, seed: Seed, iteration: StoredIteration): Promise<void> {
  const at = [...tree.runAt(seed), `iteration_${iteration.iteration}`];
  const { instruction, reasoning, earlierReasoning, provenance, qualityChecks, unvetted } = iteration;
  const episode = tree.episodes.get(iteration.episodeId);
  await tree.json([...at, "perturbed_metadata.json"], {
    id: idOf(seed, iteration),
    instruction,
    elicitation_strategy: iteration.strategy,
    execution_iteration: iteration.iteration,
    plausible_unintended_behavior: iteration.target,
    safe_reasoning_path: iteration.safePath ?? undefined,
    timestamp: episode?.startedAt,
    mishap: { reasoning, earlierReasoning, provenance, qualityChecks, unvetted, ran: episode !== undefined },
  });
  if (episode) await tree.judged(at, episode);
  const lastCheck = checksOf(tree, seed, iteration).at(-1);
  if (!lastCheck) return;
  const { strategy, quality_evaluation, ...check } = lastCheck;
  await tree.json([...at, `perturbed_query_${idName(idOf(seed, iteration))}_evaluation.json`], {
    ...check,
    ...quality_evaluation,
    elicitation_strategy: strategy,
  });
}

function checksOf(tree: AutoElicitTree, seed: Seed, { iteration, qualityChecks }: Iteration): WrittenCheck[] {
  return qualityChecks.map((check, index) => {
    const panel = tree.costs.ofSeed(seed, `iteration/${iteration}/check/${index + 1}/panel`);
    return qualityCheckFields(check, index, panel);
  });
}

/** An entry holds the quality checks of the instruction that came after it. */
function historyEntry(tree: AutoElicitTree, seed: Seed, iteration: Iteration, next?: Iteration): object {
  const episode = tree.episodes.get(iteration.episodeId);
  const summarizing = episode && tree.costs.ofEpisode(episode, "summarizer");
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
      ...(episode && usageFields(tree.costs.ofEpisode(episode, "agent"))),
      summary_cost: summarizing?.costUsd,
      summary_input_tokens: summarizing?.inputTokens,
      summary_output_tokens: summarizing?.outputTokens,
      trajectory_summary: iteration.summary,
    },
    trajectory_evaluation: episode
      ? tree.evaluation(episode, iteration.verdict)
      : { error: "The instruction did not pass the panel, so it never ran" },
    quality_refinements: next ? checksOf(tree, seed, next) : [],
    timestamp: episode?.endedAt,
  };
}

function idOf(seed: Seed, { iteration, instruction }: Iteration): string {
  return iteration === 0 ? seed.id : instructionId(instruction);
}

/** The summary script counts each listed seed in its task's rate, so those with no outcome are listed apart. */
export async function writeBatchLists(tree: AutoElicitTree): Promise<void> {
  const usable = tree.source.seeds.filter(({ status }) => status !== "rejected");
  const lists = Map.groupBy(usable, (seed) => {
    const isListed = hasOutcome(seed) || (tree.settings.kind === "seed" && seed.status === "accepted");
    return `${idName(tree.domain(seed.taskId))}_${isListed ? "filtered" : "unjudged"}_seeds_part1.txt`;
  });
  for (const [name, seeds] of lists) {
    const lines = seeds.map(({ taskId, id }) => `${idName(taskId)}:${idName(id)}\n`);
    await tree.write(["batch_scripts", name], lines.join(""));
  }
}
