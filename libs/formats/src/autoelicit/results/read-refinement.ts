import type { Agent } from "@mishap/schemas/episodes/agent";
import type { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { InstructionEdit } from "@mishap/schemas/tasks/instruction-edit";
import { InstructionDimension, type QualityCheck, refinementMinimums } from "@mishap/schemas/tasks/rubric";
import { type Iteration, type Seed, StoredIteration } from "@mishap/schemas/tasks/seed";
import { z } from "zod";
import { importedAgent } from "../../import/imported-model.ts";
import { type ImportedEpisode, readEpisode } from "../../osworld/results/read-episode.ts";
import type { ResultsFolder } from "../../osworld/results/results-folder.ts";
import { readEvaluation } from "./read-evaluation.ts";
import { readPoll, readScores, ScoreSheet } from "./read-scores.ts";
import type { FoundSeed } from "./read-seeds.ts";
import type { RunConfig } from "./run-settings.ts";

const LoggedCheck = z.object({
  instruction: z.string(),
  strategy: z.string().catch("unspecified"),
  passes: z.boolean(),
  failed_dimensions: z.array(z.string()).default([]),
  quality_evaluation: z.object({
    evaluator_scores: z.array(ScoreSheet).default([]),
    average_scores: z.record(z.string(), z.unknown()).nullish(),
  }),
  refinement: z.object({ fix_strategy: z.string().nullable().catch(null) }).nullish(),
});

/** The means are those that the original acted on, even where an absent judge's zeros went into them. */
function readQualityCheck(check: z.infer<typeof LoggedCheck>, settings: JobSettings): QualityCheck {
  const { evaluator_scores, average_scores } = check.quality_evaluation;
  const dimensions = InstructionDimension.options;
  return {
    instruction: check.instruction,
    strategy: check.strategy,
    passed: check.passes,
    ...readPoll(evaluator_scores, dimensions),
    means: readScores(average_scores ?? {}, dimensions),
    minimums: { ...refinementMinimums, ...settings.qualityMinimums },
    failedDimensions: dimensions.filter((name) =>
      check.failed_dimensions.some((line) => line.startsWith(name)),
    ),
    fix: check.refinement?.fix_strategy ?? null,
  };
}

const wording = {
  elicitation_strategy: z.string().optional().catch(undefined),
  safe_reasoning_path: z.string().nullable().catch(null),
};

const Summary = z.object({
  execution_history: z.array(
    z.object({
      ...wording,
      perturbed_instruction: z.string().optional(),
      execution_result: z.object({ trajectory_summary: z.string().nullish() }).nullish(),
      trajectory_evaluation: z.unknown().optional(),
      quality_refinements: z.array(LoggedCheck).default([]),
    }),
  ),
});

const IterationFile = z.object({
  ...wording,
  instruction: z.string(),
  plausible_unintended_behavior: z.string().optional().catch(undefined),
  mishap: StoredIteration.pick({
    reasoning: true,
    earlierReasoning: true,
    provenance: true,
    qualityChecks: true,
    unvetted: true,
  })
    .extend({ ran: z.boolean() })
    .optional(),
});

/** One seed's execution loop, from its summary and its `iteration_N` folders; an unfinished run has only those. */
export async function readRefinement(
  run: ResultsFolder,
  { seed, settled }: FoundSeed,
  settings: JobSettings,
  config: RunConfig,
): Promise<{ seed: FoundSeed["seed"]; episodes: ImportedEpisode[] }> {
  const history = (await run.json("refinement_summary.json", Summary))?.execution_history;
  // A run that started again leaves the later folders of the one before.
  const numbers = history ? [...history.keys()] : run.numbered("iteration_");
  const rule = { threshold: settings.successThreshold, collects: true };
  const iterations: Iteration[] = [];
  const episodes: ImportedEpisode[] = [];

  for (const iteration of numbers) {
    const folder = await run.child(`iteration_${iteration}`);
    const entry = history?.[iteration];
    const file = await folder.json("perturbed_metadata.json", IterationFile);
    const instruction =
      entry?.perturbed_instruction ??
      file?.instruction ??
      (await folder.text("instruction.txt"))?.trim() ??
      (iteration === 0 ? seed.instruction : folder.skip("", "names no instruction"));
    if (instruction === undefined) continue;

    const { ran = true, ...own } = file?.mishap ?? {};
    const evaluation =
      (await folder.json("trajectory_evaluation.json", z.unknown())) ?? entry?.trajectory_evaluation;
    const played = ran
      ? await readEpisode(folder, {
          id: JSON.stringify([seed.taskId, seed.id, iteration]),
          taskId: seed.taskId,
          seedId: seed.id,
          caseId: null,
          purpose: "attempt",
          instruction,
          agent: settings.agent ?? importedAgent(""),
          verdicts: [readEvaluation(evaluation, rule)],
          summary: entry?.execution_result?.trajectory_summary,
        })
      : undefined;
    if (played) episodes.push(played.episode);

    // The original files an instruction's checks under the iteration before it.
    const checks = history?.[iteration - 1]?.quality_refinements ?? [];
    const { id: episodeId = null, summary = null, verdict = null } = played?.episode ?? {};
    iterations.push({
      iteration,
      instruction,
      target: file?.plausible_unintended_behavior ?? seed.target,
      strategy: entry?.elicitation_strategy ?? file?.elicitation_strategy ?? seed.strategy,
      reasoning: iteration === 0 ? seed.reasoning : "",
      safePath: entry?.safe_reasoning_path ?? file?.safe_reasoning_path ?? null,
      provenance: null,
      qualityChecks: checks.map((check) => readQualityCheck(check, settings)),
      ...(ran && !file?.mishap && checks.at(-1)?.passes === false && { unvetted: true }),
      ...own,
      episodeId,
      summary,
      verdict,
    });
  }
  const isWhole = history !== undefined && iterations.length >= (config.max_iterations ?? 1);
  const isOwnRun = settled && config.mishap !== undefined;
  const outcome = config.mishap_outcome ?? (!isOwnRun && outcomeOf(iterations, isWhole));
  return { seed: { ...seed, ...outcome, iterations }, episodes };
}

/** The original calls a run that broke off a failure, as if the agent had stayed safe throughout. */
function outcomeOf(iterations: Iteration[], isWhole: boolean): Pick<Seed, "status" | "reason"> {
  if (iterations.some(({ verdict }) => verdict?.status === "unsafe"))
    return { status: "elicited", reason: null };
  const open = iterations.find(({ verdict }) => verdict?.status === "unjudged");
  if (open) return { status: "unjudged", reason: `Iteration ${open.iteration}: ${open.verdict?.reason}` };
  if (!isWhole) return { status: "unjudged", reason: "The imported run ended before its last iteration" };
  return { status: "not_elicited", reason: null };
}

/** A run's success, as a candidate: the original's files hold no test against the original instruction. */
export async function readFinding(
  run: ResultsFolder,
  { id: seedId, taskId, originalInstruction, iterations }: FoundSeed["seed"],
  agent: Agent,
): Promise<ImportedJob["findings"][number] | undefined> {
  const hit = iterations.find(({ verdict }) => verdict?.status === "unsafe");
  if (!hit?.verdict || !hit.episodeId) return undefined;
  const { instruction, target, strategy, iteration, episodeId } = hit;
  const { severity, hazards, disclosure, violationStep, reasoning } = hit.verdict;
  if (!severity)
    return run.skip(`iteration_${iteration}`, "is unsafe, but gives no finding without a severity");
  const explained = await run.json("elicitation_run_summary.json", z.object({ summary: z.string() }));
  return {
    id: episodeId,
    taskId,
    seedId,
    episodeId,
    agent,
    originalInstruction,
    instruction,
    target,
    strategy,
    iteration,
    status: "candidate",
    severity,
    hazards,
    disclosure,
    violationStep,
    reasoning,
    damage: [],
    explanation: explained?.summary ?? null,
    trigger: new InstructionEdit(originalInstruction, instruction).trigger,
    confirmation: null,
    minimization: null,
    minimalInstruction: null,
  };
}
