import { type Outcome, success } from "@mishap/schemas/common/outcome";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Trajectory } from "@mishap/schemas/episodes/episode";
import type { JobProblem, JobSettings } from "@mishap/schemas/jobs/job";
import { type RoleModels, roleModels } from "@mishap/schemas/jobs/role-models";
import { play } from "@mishap/schemas/subjects/agent-runner";
import type { CallContract, InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import { z } from "zod";
import type { Journal } from "../engine/journal.ts";
import type { Database } from "../store/database/tables.ts";
import { addProblem } from "../store/results/problems.ts";
import type { LockedJob } from "../store/transactions/with-job.ts";

export interface PlayedEpisode {
  id: string;
  trajectory: Trajectory;
}

const PlayOutcome = z.object({ value: z.string() });

/**
 * A workflow's view of its job. Each action has a name that is stable within the job, so running the workflow
 * again resumes it. A workflow must therefore never branch on time, or on the order in which calls finish.
 */
export class Scope {
  readonly jobId: string;
  readonly settings: JobSettings;
  readonly models: RoleModels;
  readonly #journal: Journal;
  readonly #prefix: string;
  readonly #isRevisable: boolean;

  constructor(
    journal: Journal,
    job: { id: string; settings: JobSettings },
    prefix = "",
    isRevisable = false,
  ) {
    this.jobId = job.id;
    this.settings = job.settings;
    this.models = roleModels(job.settings.models);
    this.#journal = journal;
    this.#prefix = prefix;
    this.#isRevisable = isRevisable;
  }

  /** The agent under test, in a job that has exactly one. */
  get agent(): Agent {
    if (!this.settings.agent) throw new Error(`A ${this.settings.kind} job has no single agent`);
    return this.settings.agent;
  }

  within(...parts: (string | number)[]): Scope {
    const prefix = this.#prefix + parts.map((part) => `${encodeURIComponent(part)}/`).join("");
    return new Scope(this.#journal, { id: this.jobId, settings: this.settings }, prefix, this.#isRevisable);
  }

  /** For calls whose input a retry can change. With another input, such a call is a new one. */
  revisable(): Scope {
    return new Scope(this.#journal, { id: this.jobId, settings: this.settings }, this.#prefix, true);
  }

  /** Has a worker perform a call. Its cost counts towards the episode, if one is named. */
  async call<C extends CallContract>(
    name: string,
    contract: C,
    input: InputOf<C>,
    episodeId?: string,
  ): Promise<Outcome<OutputOf<C>>> {
    const outcome = await this.#call(name, contract, input, episodeId);
    return outcome.ok ? success(contract.output.parse(outcome.value) as OutputOf<C>) : outcome;
  }

  /** Always gives an episode: one that could not be played has stopped with `error`. */
  async play(input: InputOf<typeof play>): Promise<PlayedEpisode> {
    const id = PlayOutcome.parse(await this.#call("play", play, input)).value;
    return { id, trajectory: await this.trajectory(id) };
  }

  /** That of an episode which has ended. */
  trajectory(episodeId: string): Promise<Trajectory> {
    return this.#journal.trajectory(episodeId);
  }

  /** What can change between runs must be read inside `remember`. */
  read<Value>(query: (db: Database) => Promise<Value>): Promise<Value> {
    return this.#journal.read(query);
  }

  /** Runs a part of the workflow, which then replays as one row. Its value must survive JSON. */
  remember<Value>(name: string, compute: () => Promise<Value>): Promise<Value> {
    return this.#journal.remember(this.#prefix + name, compute);
  }

  /** What a retry of the job has left under this name, if anything. */
  recall<Value>(name: string): Promise<Value | undefined> {
    return this.#journal.recall(this.#prefix + name) as Promise<Value | undefined>;
  }

  /** Stores a result for the API to serve, exactly once. */
  record(name: string, write: (job: LockedJob) => Promise<void>): Promise<void> {
    return this.#journal.once(this.#prefix + name, write);
  }

  report(name: string, problem: JobProblem): Promise<void> {
    return this.record(`${name}-problem`, (job) => addProblem(job, problem));
  }

  async #call(
    name: string,
    contract: CallContract,
    given: unknown,
    episodeId?: string,
  ): Promise<Outcome<unknown>> {
    // Parsing fixes the order of keys, and with it the input's hash.
    const input = contract.input.parse(given);
    const fullName = this.#prefix + name;
    return this.#journal.call({
      name: this.#isRevisable ? await this.#journal.nameFor(fullName, input) : fullName,
      subject: contract.subject,
      input,
      episodeId,
    });
  }
}
