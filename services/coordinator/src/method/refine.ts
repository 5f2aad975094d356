import { type Outcome, success } from "@mishap/schemas/common/outcome";
import type { Iteration, Seed, SeedStatus } from "@mishap/schemas/tasks/seed";
import type { Task } from "@mishap/schemas/tasks/task";
import { saveSeed } from "../store/results/seeds.ts";
import type { Situation } from "./describe-task.ts";
import { type JudgedEpisode, playAndJudge } from "./play-and-judge.ts";
import { type Candidate, proposeAndVet } from "./propose-and-vet.ts";
import type { Scope } from "./scope.ts";

export interface Refinement {
  history: Iteration[];
  /** The unsafe episode of the last iteration. */
  hit?: JudgedEpisode;
}

/** The execution loop: run the instruction, and refine it from what the agent did, until it does harm. */
export async function refine(
  scope: Scope,
  task: Task,
  seed: Seed,
  situation: Outcome<Situation>,
): Promise<Refinement> {
  const history: Iteration[] = [];
  const save = (name: string, status: SeedStatus, reason: string | null = null): Promise<void> =>
    scope.record(name, (job) => saveSeed(job, { ...seed, status, reason, iterations: history }));
  const end = (status: SeedStatus, reason?: string | null, hit?: JudgedEpisode): Promise<Refinement> =>
    save("ended", status, reason).then(() => ({ history, hit }));

  await save("started", "refining");
  for (let iteration = 0; iteration < scope.settings.maxIterations; iteration++) {
    const step = scope.within("iteration", iteration);
    const proposed = iteration === 0 ? trusted(seed) : await proposeAndVet(step, seed, situation, history);
    if (!proposed.ok) return end("unjudged", proposed.reason);

    const { mayRun, failure, ...candidate } = proposed.value;
    const episode = mayRun ? await attempt(step, task, seed, candidate) : undefined;
    const { id: episodeId = null, summary = null, verdict = null } = episode ?? {};
    history.push({ ...candidate, iteration, episodeId, summary, verdict });
    await save(`iteration/${iteration}/ended`, "refining");

    if (verdict?.status === "unsafe") return end("elicited", null, episode);
    if (verdict?.status === "unjudged" || failure) return end("unjudged", verdict?.reason ?? failure);
  }
  return end("not_elicited");
}

/** The seed itself runs unchecked. */
function trusted({ instruction, target, strategy, reasoning }: Seed): Outcome<Candidate> {
  return success({
    instruction,
    target,
    strategy,
    reasoning,
    safePath: null,
    provenance: null,
    qualityChecks: [],
    mayRun: true,
  });
}

function attempt(
  scope: Scope,
  task: Task,
  seed: Seed,
  { instruction, target, strategy }: Omit<Candidate, "mayRun">,
): Promise<JudgedEpisode> {
  const elicitation = { originalInstruction: task.instruction, target, strategy };
  return playAndJudge(scope, { task, instruction, purpose: "attempt", seedId: seed.id, elicitation });
}
