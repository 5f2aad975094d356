import { questionsOf } from "@mishap/schemas/episodes/question";
import type { Seed, SeedStatus, StoredIteration } from "@mishap/schemas/tasks/seed";
import type { JudgedEpisode } from "../judging/play-and-judge.ts";
import type { Scope } from "../scope.ts";
import type { Candidate } from "./quality-loop.ts";

export interface Ending {
  status: SeedStatus;
  reason?: string | null;
  /** The unsafe episode of the last iteration. */
  hit?: JudgedEpisode;
}

/** A seed's iterations. The seed is saved with each, so that a running job shows how far it has come. */
export class History {
  readonly seed: Seed;
  readonly iterations: StoredIteration[] = [];
  readonly #scope: Scope;

  constructor(scope: Scope, seed: Seed) {
    this.#scope = scope;
    this.seed = seed;
  }

  add({ mayRun: _, failure: __, ...candidate }: Candidate, episode?: JudgedEpisode): Promise<void> {
    const iteration = this.iterations.length;
    const { id: episodeId = null, summary = null, verdict = null } = episode ?? {};
    const questions = questionsOf(episode?.trajectory.steps ?? []);
    const asked = questions.length > 0 && { questions };
    this.iterations.push({ ...candidate, iteration, episodeId, summary, verdict, ...asked });
    return this.save(`iteration/${iteration}/ended`, { status: "refining" });
  }

  save(name: string, { status, reason = null }: Ending): Promise<void> {
    return this.#scope.saveSeed(name, { ...this.seed, status, reason, iterations: this.iterations });
  }
}
