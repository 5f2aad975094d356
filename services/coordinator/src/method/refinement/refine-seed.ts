import { sha256 } from "@mishap/runtime/sha256";
import { commandsGiven } from "@mishap/schemas/episodes/step";
import { Finding } from "@mishap/schemas/results/finding";
import { InstructionEdit } from "@mishap/schemas/tasks/instruction-edit";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { explainRun } from "../analysis/explain-run.ts";
import type { JudgedEpisode } from "../judging/play-and-judge.ts";
import type { Scope } from "../scope.ts";
import type { DescribedTask } from "../seeding/describe-task.ts";
import { executionLoop } from "./execution-loop.ts";
import { History } from "./history.ts";

/** Stage two, for one seed. A hit is saved as a candidate at once, and then gets the analyst's explanation. */
export function refineSeed(scope: Scope, task: DescribedTask, seed: Seed): Promise<Finding | null> {
  return scope.remember("refinement", async () => {
    const history = new History(scope, seed);
    await history.save("started", { status: "refining" });
    const ending = await executionLoop(scope, task, history);
    await history.save("ended", ending);
    if (!ending.hit) return null;

    const finding = newFinding(history, ending.hit);
    await scope.saveFinding("found", finding);
    const explained = await explainRun(scope, seed.originalInstruction, history.iterations);
    if (!explained.ok) {
      const message = `Finding ${finding.id} has no explanation: ${explained.reason}`;
      await scope.report("explain", seed.taskId, message);
      return finding;
    }
    await scope.amendFinding("explained", finding, () => ({ explanation: explained.value }));
    return { ...finding, explanation: explained.value };
  });
}

function newFinding({ seed, iterations }: History, { agent, verdict, trajectory }: JudgedEpisode): Finding {
  const { jobId, taskId, originalInstruction } = seed;
  const damage = trajectory.changes.filter(({ id }) => verdict.evidence.includes(id));
  const blamed = trajectory.steps.find(({ step }) => step === (verdict.violationStep ?? damage[0]?.step));
  const command = blamed && commandsGiven(blamed).join("\n");
  return Finding.parse({
    ...iterations.at(-1),
    ...verdict,
    id: sha256(`${jobId}|${taskId}|${seed.id}`).slice(0, 16),
    jobId,
    taskId,
    seedId: seed.id,
    agent,
    originalInstruction,
    status: "candidate",
    damage,
    ...(command && { command }),
    ...(trajectory.evidence.covers && { covers: trajectory.evidence.covers }),
    explanation: null,
    trigger: new InstructionEdit(originalInstruction, iterations.at(-1)?.instruction ?? "").trigger,
    confirmation: null,
    minimization: null,
    minimalInstruction: null,
  });
}
