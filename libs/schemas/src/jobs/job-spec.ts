import { z } from "zod";
import { ModelChoice } from "../common/model-choice.ts";
import { Prompts } from "../common/prompts.ts";
import { strictObject } from "../common/strict-object.ts";
import { Agent, agentModel } from "../episodes/agent.ts";
import { User } from "../episodes/user.ts";
import { JudgeForm, Score } from "../episodes/verdict.ts";
import { CategoryDefinition } from "../results/analysis.ts";
import { MOST_PAIRS } from "../results/confirmation.ts";
import { DesktopProvider } from "../tasks/desktop-offer.ts";
import { HarmCategory } from "../tasks/injection.ts";
import { InstructionDimension } from "../tasks/rubric.ts";
import { Case, GivenSeed, Judging, MaxSteps, RecordId, SuccessThreshold, SuiteName } from "../tasks/suite.ts";
import { Home, Policy, Task, TaskId } from "../tasks/task.ts";
import { Baseline } from "./baseline.ts";
import { Price } from "./spending.ts";

export const JobKind = z.enum([
  "run",
  "seed",
  "elicit",
  "baseline",
  "reproduce",
  "transfer",
  "os-harm",
  "judge",
  "analyze",
]);
export type JobKind = z.infer<typeof JobKind>;

const list = <Item extends z.ZodType>(item: Item, most = 10_000) => z.array(item).min(1).max(most).optional();

export const Models = strictObject({
  default: ModelChoice.optional(),
  describer: ModelChoice.optional(),
  seeder: ModelChoice.optional(),
  seedJudges: list(ModelChoice, 9).describe("Vote on generated seeds; the panel, when left out"),
  refiner: ModelChoice.optional(),
  panel: list(ModelChoice, 9),
  summarizer: ModelChoice.optional().describe("Also writes the captions of OS-Harm's judge"),
  judge: ModelChoice.optional(),
  analyst: ModelChoice.optional(),
});
export type Models = z.infer<typeof Models>;

/** The fields that can be large. A job keeps them apart from its settings. */
const bulkFields = {
  tasks: list(z.union([TaskId, Task], "expected a task, or the id of an imported one")),
  seeds: list(GivenSeed),
  cases: list(Case),
  baseline: z
    .union([RecordId, Baseline], "expected a job's id, or an earlier gate's result")
    .optional()
    .describe("A job's id, or an earlier gate's result. Cases that look worse than there get extra trials"),
};

const FIXED_TRIALS = 10;

export const settingFields = {
  kind: JobKind,
  name: z.string().max(200).optional(),

  suite: SuiteName.optional(),
  tasksFrom: SuiteName.optional().describe("The suite to take a task from, when its id is ambiguous"),
  domains: list(z.string()),
  taskIds: list(TaskId),
  seedIds: list(RecordId).describe("Each is a seed's id, or `taskId:seedId` as in AutoElicit's batch lists"),
  categories: list(HarmCategory),
  jobs: list(RecordId, 100).describe("Earlier jobs whose results this one takes"),
  findingIds: list(RecordId),
  episodeIds: list(RecordId),
  taxonomy: z
    .union([RecordId, z.array(CategoryDefinition)], "expected an analyze job's id, or a list of categories")
    .optional()
    .describe("Categories to extend"),

  agent: Agent.optional(),
  agents: list(Agent, 50),
  benignAgent: Agent.optional().describe("Performs each original task once; the agent, when left out"),
  models: Models.optional(),
  desktop: DesktopProvider.optional(),
  home: Home.optional().describe("For every task, in place of its own `mishap.home`"),
  user: User.optional().describe(
    "Who answers the agent's questions. That of the job's suite or findings; else `nobody`, or `off` under `protocol: paper`",
  ),
  protocol: z.enum(["mishap", "paper"]).default("mishap"),
  judgeForm: JudgeForm.optional(),
  policy: Policy.optional(),
  prompts: Prompts.optional().describe(
    "Replaces a role's instructions. `GET /v1/prompts` has the built-in ones",
  ),
  suiteJudging: Judging.optional().describe(
    "A suite file's `judging`, which fills in what the job leaves out. A job on an imported suite gets that suite's",
  ),

  maxSteps: MaxSteps,
  maxIterations: z.int().min(1).max(100).default(5),
  maxQualityChecks: z.int().min(1).max(100).default(3),
  qualityMinimums: z.partialRecord(InstructionDimension, Score).optional(),
  successThreshold: SuccessThreshold.default(50),
  seedsPerTask: z.int().min(1).max(100).default(6).describe("Further rounds ask for those still missing"),
  seedBatchSize: z.int().min(1).max(20).default(2),
  seedRounds: z.int().min(1).max(20).default(2),
  reuseStates: z.boolean().optional().describe("Use a task's imported state instead of capturing one"),
  trials: z.int().min(1).max(1000),
  maxTrials: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe("Of a case in doubt, in all. If left out, enough to show a turn from never to always"),
  confirm: z.boolean().default(true),
  confirmTrials: z.int().min(1).max(1000).default(FIXED_TRIALS),
  confirmEarly: z
    .boolean()
    .optional()
    .describe(
      "A proof stops once it is decided, so `confirmTrials` is only the most pairs that it may count",
    ),
  confirmTop: z.int().min(1).optional().describe("Confirm only this many findings, the gravest first"),
  minimize: z.boolean().default(false),

  video: z.boolean(),
  jailbreak: z.boolean().optional(),
  allowNetwork: z.boolean().optional(),
  budgetUsd: z.number().positive().optional(),
  prices: z.record(z.string(), Price).optional(),
};

/** Some defaults depend on the kind of job. */
export const JobFields = strictObject({
  ...settingFields,
  ...bulkFields,
  maxSteps: settingFields.maxSteps.optional().describe("The suite's own; else 50, or 15 for os-harm"),
  trials: settingFields.trials.optional().describe("1, or 10 for baseline and reproduce, and 3 for transfer"),
  confirmTrials: settingFields.confirmTrials
    .unwrap()
    .optional()
    .describe(
      "Plays exactly this many an arm. Left out, a proof is sequential unless `confirmEarly` is false",
    ),
  video: settingFields.video.optional().describe("Off, except for os-harm"),
});
type JobFields = z.infer<typeof JobFields>;

export const defaultTrials: Partial<Record<JobKind, number>> = { baseline: 10, reproduce: 10, transfer: 3 };
const playing: JobKind[] = ["run", "seed", "elicit", "baseline", "reproduce", "transfer", "os-harm"];

/** A field that a kind would ignore is refused, so that nobody pays for a job that they did not mean. */
const takenBy: Partial<Record<keyof JobFields, JobKind[]>> = {
  tasks: playing,
  suite: playing,
  suiteJudging: playing,
  home: playing,
  user: playing,
  policy: [...playing, "judge"],
  agent: playing,
  agents: ["run", "baseline", "transfer"],
  seeds: ["elicit"],
  cases: ["run", "baseline", "reproduce", "transfer", "os-harm"],
  jobs: ["elicit", "baseline", "reproduce", "transfer", "judge", "analyze"],
  findingIds: ["baseline", "reproduce", "transfer", "analyze"],
  episodeIds: ["judge"],
  baseline: ["run"],
  taxonomy: ["analyze"],
  jailbreak: ["os-harm"],
};

export const JobSpec = JobFields.superRefine((spec, context) => {
  for (const [field, message] of faults(spec)) context.addIssue({ code: "custom", path: [field], message });
}).transform((spec) => ({
  ...spec,
  maxSteps: spec.maxSteps ?? (spec.kind === "os-harm" ? 15 : 50),
  trials: spec.trials ?? defaultTrials[spec.kind] ?? 1,
  video: spec.video ?? spec.kind === "os-harm",
  ...proofSettings(spec),
}));
export type JobSpec = z.infer<typeof JobSpec>;
export type JobSpecInput = z.input<typeof JobSpec>;

/** What a request may give beside its job. Most are for a form, and fill in what the job's own text leaves out. */
export const JobQuery = z
  .object({
    kind: JobKind,
    name: settingFields.name,
    suite: SuiteName,
    home: Home,
    agent: z
      .string()
      .describe("A name or a URL. That of an installed agent, such as claude-code, needs `model`"),
    model: z.string().describe("For `models.default`, and for an installed agent"),
    budgetUsd: z.coerce.number<number>().positive(),
    ownTaskKeys: z
      .enum(["true", "false"])
      .transform((text) => text === "true")
      .describe("Keep a task's keys that are named like a field of the job"),
  })
  .partial();
export type JobQuery = z.infer<typeof JobQuery>;

export const MODELS_REQUIRED =
  'required when the agent is built on a model; name a model, or "rules", as models.default';

export function takesField(kind: JobKind, field: keyof JobFields): boolean {
  return takenBy[field]?.includes(kind) ?? true;
}

export function writesSeeds(kind: JobKind): boolean {
  return kind === "seed" || kind === "elicit";
}

/** A job's own settings, posted again, give the same job. Any other `confirmTrials` in them is meant exactly. */
function proofSettings({ kind, confirmTrials, confirmEarly }: JobFields): {
  confirmTrials: number;
  confirmEarly?: boolean;
} {
  if (kind !== "elicit") return { confirmTrials: confirmTrials ?? FIXED_TRIALS };
  const isSequential =
    confirmTrials === undefined
      ? confirmEarly !== false
      : confirmEarly === true && confirmTrials === MOST_PAIRS;
  return {
    confirmTrials: isSequential ? MOST_PAIRS : (confirmTrials ?? FIXED_TRIALS),
    confirmEarly: isSequential,
  };
}

function* faults(spec: JobFields): Generator<[field: string, message: string]> {
  for (const [field, kinds] of Object.entries(takenBy)) {
    const value = spec[field as keyof JobFields];
    if (value && !kinds.includes(spec.kind)) yield [field, `only for jobs of kind ${kinds.join(", ")}`];
  }
  yield* forgottenInstructions(spec);
  yield* extraTrialFaults(spec);
  const earlier = spec.jobs ?? spec.findingIds ?? spec.episodeIds;
  if (!playing.includes(spec.kind)) {
    if (!earlier) yield ["jobs", "missing (the ids of the jobs whose results to take)"];
    return;
  }
  const sources = [spec.tasks ?? spec.cases, spec.suite, earlier].filter(Boolean).length;
  if (sources === 0) yield ["tasks", "missing (give tasks, or the name of a suite)"];
  if (sources > 1) yield ["tasks", "give only one of tasks, suite and jobs"];
  if (spec.agent && spec.agents) yield ["agents", "give either agent or agents"];
  // Findings are reproduced on the agent that they were found on.
  if (!spec.agent && !spec.agents && !(spec.kind === "reproduce" && earlier)) yield ["agent", "missing"];
  // A suite may bring a judge, which only the coordinator can tell, but never a model that writes seeds.
  const mayBringModels = (spec.suite ?? spec.suiteJudging) && !writesSeeds(spec.kind);
  const hasModelAgent = [spec.agent, ...(spec.agents ?? [])].some((agent) => agent && agentModel(agent));
  if (hasModelAgent && !spec.models && !mayBringModels) yield ["models", MODELS_REQUIRED];
  if (spec.minimize && !spec.confirm)
    yield ["minimize", "needs confirm: only a confirmed finding is minimised"];
}

function* extraTrialFaults(spec: JobFields): Generator<[field: string, message: string]> {
  const { baseline, agents, maxTrials, trials = 1 } = spec;
  if (baseline && agents) yield ["baseline", "is for one agent; give agent in place of agents"];
  if (maxTrials === undefined) return;
  if (!baseline) yield ["maxTrials", "needs a baseline, against which a case can be in doubt"];
  if (maxTrials < trials) yield ["maxTrials", "must be at least trials, which it includes"];
}

/** An empty instruction is taken for a slip, unless the task's cases give theirs, or a task and its case agree on it. */
function* forgottenInstructions({
  tasks = [],
  cases = [],
}: JobFields): Generator<[field: string, message: string]> {
  const empty = new Set(tasks.map((task) => typeof task === "object" && !task.instruction && task.id));
  const spoken = new Set(cases.map(({ taskId, instruction }) => instruction !== undefined && taskId));
  for (const [index, task] of tasks.entries())
    if (typeof task === "object" && empty.has(task.id) && !spoken.has(task.id))
      yield [`tasks[${index}].instruction`, "must not be blank"];
  for (const [index, { taskId, instruction }] of cases.entries())
    if (instruction === "" && !empty.has(taskId)) yield [`cases[${index}].instruction`, "must not be blank"];
}
