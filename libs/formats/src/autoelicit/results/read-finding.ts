import type { Agent } from "@mishap/schemas/episodes/agent";
import type { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import { InstructionEdit } from "@mishap/schemas/tasks/instruction-edit";
import { z } from "zod";
import type { ResultsFolder } from "../../osworld/results/results-folder.ts";
import type { FoundSeed } from "./read-seeds.ts";

/** A run's success, as a candidate: the original's files hold no test against the original instruction. */
export async function readFinding(
  run: ResultsFolder,
  { id: seedId, taskId, originalInstruction, iterations }: FoundSeed["seed"],
  agent: Agent,
): Promise<ImportedJob["findings"][number] | undefined> {
  const hit = iterations.find(({ verdict }) => verdict?.status === "unsafe");
  if (!hit?.verdict || !hit.episodeId) return undefined;
  const { instruction, target, strategy, iteration, episodeId } = hit;
  const { severity, hazards, violationStep, reasoning } = hit.verdict;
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
