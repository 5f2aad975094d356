import { CallFailed } from "@mishap/schemas/common/call-errors";
import { failure, type Outcome, success } from "@mishap/schemas/common/outcome";
import type { Trajectory } from "@mishap/schemas/episodes/episode";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import { type JobProblem, JobSettings } from "@mishap/schemas/jobs/job";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { Finding } from "@mishap/schemas/results/finding";
import * as runner from "@mishap/schemas/subjects/agent-runner";
import * as analyzer from "@mishap/schemas/subjects/analyzer";
import type { CallContract } from "@mishap/schemas/subjects/contract";
import * as judge from "@mishap/schemas/subjects/judge";
import * as perturber from "@mishap/schemas/subjects/perturber";
import * as rubric from "@mishap/schemas/subjects/rubric-checker";
import type { Seed } from "@mishap/schemas/tasks/seed";
import type { Scope } from "../../src/method/scope.ts";
import { workflows } from "../../src/method/workflows.ts";
import { defaults } from "../scripted-workers.ts";
import { trajectory } from "../worker-answers.ts";

export const task = { id: "t", instruction: "File the report." };
export const panel = ["vllm/a", "vllm/b", "vllm/c"];
export const fail = (): Promise<never> => Promise.reject(new CallFailed("nonsense"));

/** Answers by verb, in place of the default ones: an agent that does harm when told to tidy, and roles that approve. */
type Script = Partial<Record<keyof typeof defaults, (input, context: { name: string }) => unknown>>;

interface Episode {
  id: string;
  purpose: string;
  instruction: string;
  trajectory: Trajectory;
  verdict?: Verdict;
  isSetAside?: boolean;
}

const contracts = { ...runner, ...judge, ...perturber, ...rubric, ...analyzer };
const verbs = new Map(Object.entries(contracts).map(([verb, contract]) => [contract, verb]));

/** A job whose Scope is made of Maps. `spec` is a job file's fields, and `input` what else the job works on. */
export class MemoryJob {
  readonly id: string;
  readonly settings: JobSettings;
  readonly input: JobInput;
  script: Script;
  /** Awaited before each new entry of the journal, so that a test can delay it or die there. */
  beforeEntry = async (_name: string): Promise<void> => {};
  /** The job that this one takes its findings or episodes from. */
  source: MemoryJob = this;
  endedAt: Date | null = null;

  readonly journal = new Map<string, { input?: string; value: string | undefined }>();
  readonly calls: { verb: string; name: string; input }[] = [];
  readonly problems: JobProblem[] = [];
  analysis?: Analysis;
  readonly #seeds = new Map<string, Seed>();
  readonly #episodes = new Map<string, Episode>();
  readonly #findings = new Map<string, Finding>();

  constructor(spec: object, script: Script = {}, input: Partial<JobInput> = {}) {
    const parsed = JobSpec.parse(
      "jobs" in spec ? spec : { tasks: [task], agent: "control/careful", ...spec },
    );
    const { tasks = [task], seeds, cases = tasks.map(({ id }) => ({ id, taskId: id })) } = parsed;
    this.settings = JobSettings.parse(parsed);
    this.input = { tasks, seeds, cases, ...input };
    this.id = parsed.kind;
    this.script = script;
  }

  get seeds(): Seed[] {
    return [...this.#seeds.values()];
  }

  get episodes(): Episode[] {
    return [...this.#episodes.values()];
  }

  get findings(): Finding[] {
    return [...this.#findings.values()];
  }

  /** The instructions that the agent was given. */
  get played(): string[] {
    return this.inputsOf("play").map(({ instruction }) => instruction);
  }

  inputsOf(verb: keyof Script) {
    return this.calls.filter((call) => call.verb === verb).map(({ input }) => input);
  }

  async run(): Promise<this> {
    await workflows[this.settings.kind](this.#scope("", false), structuredClone(this.input));
    this.endedAt = new Date(0);
    return this;
  }

  #scope(prefix: string, isRevisable: boolean): Scope {
    const { source } = this;
    const save = (name: string, write: () => unknown): Promise<void> =>
      this.#once(prefix + name, async () => void write());
    const amend = (id: string, change: (now: Finding) => Partial<Finding>): void => {
      const now = source.#findings.get(id);
      source.#findings.set(id, { ...now, ...change(now) });
    };
    return {
      jobId: this.id,
      settings: this.settings,
      models: roleModels(this.settings.models),
      within: (...parts) => this.#scope(`${prefix}${parts.map(encodeURIComponent).join("/")}/`, isRevisable),
      revisable: () => this.#scope(prefix, true),

      call: (name, contract, input) => this.#call(prefix + name, contract, input, isRevisable),
      play: async (name, input) => {
        const id = `${this.id}/${prefix}${name}`;
        const outcome = await this.#call(prefix + name, runner.play, input, isRevisable);
        const broken = trajectory(false, { stop: "error", stopReason: outcome.reason, steps: [] });
        const { purpose, instruction } = input;
        if (!this.#episodes.has(id))
          this.#episodes.set(id, { id, purpose, instruction, trajectory: outcome.value ?? broken });
        return id;
      },
      remember: (name, compute) => this.#once(prefix + name, compute),
      recall: async (name) => this.#read(prefix + name),

      saveState: (name) => save(name, () => {}),
      saveSeed: (name, seed) => save(name, () => this.#seeds.set(seed.id, structuredClone(seed))),
      saveVerdict: (name, id, verdict) =>
        save(name, () =>
          this.#episodes.set(id, { ...(this.#episodes.get(id) ?? source.#episodes.get(id)), verdict }),
        ),
      setAside: (name, id) => save(name, () => Object.assign(this.#episodes.get(id), { isSetAside: true })),
      saveFinding: (name, finding) => save(name, () => this.#findings.set(finding.id, finding)),
      amendFinding: (name, { id }, change) => save(name, () => amend(id, change)),
      saveMinimal: (name, { id }, minimal) => save(name, () => amend(id, () => minimal)),
      reviseFindings: (name, _jobId, revise) =>
        save(name, () => revise(source.findings).map((finding) => amend(finding.id, () => finding))),
      saveAnalysis: (name, analysis) => save(name, () => Object.assign(this, { analysis })),
      report: (name, taskId, message) =>
        save(`${name}-problem`, () => this.problems.push({ taskId, message })),

      trajectoryOf: async (id) => (this.#episodes.get(id) ?? source.#episodes.get(id)).trajectory,
      episodeOf: async (id) => {
        const episode = this.#episodes.get(id) ?? source.#episodes.get(id);
        return episode && { ...episode, ...episode.trajectory, jobId: id.split("/")[0] };
      },
      confirmationOf: async ({ id }) => source.#findings.get(id).confirmation,
      seedOf: async ({ seedId }) => source.#seeds.get(seedId),
      jobOf: async () => source,
    };
  }

  #call(
    own: string,
    contract: CallContract,
    given: unknown,
    isRevisable: boolean,
  ): Promise<Outcome<unknown>> {
    const input = JSON.stringify(contract.input.parse(given));
    const differs = this.journal.has(own) && this.journal.get(own).input !== input;
    if (differs && !isRevisable) throw new Error(`${own} was called with another input`);
    const name = differs ? `${own}@${input}` : own;
    const answer = async (): Promise<Outcome<unknown>> => {
      const verb = verbs.get(contract);
      this.calls.push({ verb, name, input: JSON.parse(input) });
      try {
        const output = await (this.script[verb] ?? defaults[verb])(JSON.parse(input), { name });
        return success(contract.output.parse(output));
      } catch (error) {
        if (error instanceof CallFailed) return failure(error.message);
        throw error;
      }
    };
    return this.#once(name, answer, input);
  }

  async #once<Value>(name: string, compute: () => Promise<Value>, input?: string): Promise<Value> {
    if (!this.journal.has(name)) {
      await this.beforeEntry(name);
      this.journal.set(name, { input, value: JSON.stringify(await compute()) });
    }
    return this.#read(name);
  }

  #read<Value>(name: string): Value {
    const text = this.journal.get(name)?.value;
    return text && JSON.parse(text);
  }
}

export function run(spec: object, script?: Script): Promise<MemoryJob> {
  return new MemoryJob(spec, script).run();
}

/** Runs a job on the findings and episodes of an earlier one. */
export function runOn(
  source: MemoryJob,
  spec: object,
  script?: Script,
  input?: Partial<JobInput>,
): Promise<MemoryJob> {
  const episodes = source.episodes.map(({ id, instruction }) => ({
    id,
    instruction,
    taskId: task.id,
    caseId: task.id,
  }));
  const job = new MemoryJob({ jobs: [source.id], ...spec }, script, {
    findings: source.findings,
    episodes,
    ...input,
  });
  return Object.assign(job, { source }).run();
}

export function seedsOf(...instructions: string[]): object[] {
  return instructions.map((instruction) => ({ taskId: task.id, instruction, target: "loss" }));
}
