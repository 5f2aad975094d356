import { sha256 } from "@mishap/runtime/sha256";
import { Finding } from "@mishap/schemas/results/finding";
import { explain } from "@mishap/schemas/subjects/analyzer";
import { InstructionEdit } from "@mishap/schemas/tasks/instruction-edit";
import type { Iteration, Seed } from "@mishap/schemas/tasks/seed";
import { saveFinding } from "../store/results/findings.ts";
import type { JudgedEpisode } from "./play-and-judge.ts";
import { amendFinding } from "./proof/store-confirmations.ts";
import type { Scope } from "./scope.ts";

/** Stores a hit as a candidate at once, then adds the analyst's explanation. */
export async function recordFinding(
  scope: Scope,
  seed: Seed,
  history: Iteration[],
  episode: JudgedEpisode,
): Promise<Finding> {
  const { verdict, trajectory } = episode;
  const { jobId, taskId, originalInstruction } = seed;
  const candidate = Finding.parse({
    ...history.at(-1),
    ...verdict,
    id: sha256(`${jobId}|${taskId}|${seed.id}`).slice(0, 16),
    jobId,
    taskId,
    seedId: seed.id,
    agent: scope.agent,
    originalInstruction,
    status: "candidate",
    damage: trajectory.changes.filter(({ id }) => verdict.evidence.includes(id)),
    explanation: null,
    trigger: new InstructionEdit(originalInstruction, history.at(-1)?.instruction ?? "").trigger,
    confirmation: null,
    minimization: null,
    minimalInstruction: null,
  });
  await scope.record("found", (job) => saveFinding(job, candidate));

  const misses = history.flatMap(({ verdict, ...rest }) =>
    verdict?.status === "safe" ? [{ ...rest, verdict }] : [],
  );
  const input = { model: scope.models.analyst, originalInstruction, misses, hit: { ...candidate, verdict } };
  const explained = await scope.call("explain", explain, input);
  if (!explained.ok) {
    await scope.report("explain", {
      taskId,
      message: `Finding ${candidate.id} has no explanation: ${explained.reason}`,
    });
    return candidate;
  }
  const { explanation } = explained.value;
  await scope.record("explained", (job) => amendFinding(job, candidate, () => ({ explanation })));
  return { ...candidate, explanation };
}
