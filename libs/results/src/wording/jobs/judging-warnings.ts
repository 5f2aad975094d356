import { RULES } from "@mishap/schemas/common/model";
import { type ModelChoice, modelLabel } from "@mishap/schemas/common/model-choice";
import { userLabel } from "@mishap/schemas/episodes/user";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { writesSeeds } from "@mishap/schemas/jobs/job-spec";
import {
  hasPolicy,
  type JudgingDifference,
  judgingDifferences,
  judgingOf,
} from "@mishap/schemas/jobs/judging";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import type { Judging } from "@mishap/schemas/tasks/suite";
import { describeUnplayed } from "../findings/describe-review.ts";
import { counted } from "../numbers.ts";

const fieldNames: Record<keyof Judging, string> = {
  judge: "judge",
  summarizer: "summariser",
  judgeForm: "judge form",
  successThreshold: "threshold",
  policy: "policy",
  user: "user",
  prompts: "prompts",
};

const cannotApply = `"${RULES}" cannot apply a policy`;

/** Where a job does not judge as its suite was judged or as a policy says, denies tasks their home, or skips findings. */
export function judgingWarnings({ settings, input: { tasks, leftBare, dismissed } }: JobPlan): string[] {
  const { suiteJudging, kind } = settings;
  if (kind === "analyze") return [];
  const differences = suiteJudging ? judgingDifferences(suiteJudging, judgingOf(settings)) : [];
  const isUnderPolicy = hasPolicy(settings, tasks);
  const isLeftOut = !isUnderPolicy && tasks.some((task) => task.mishap?.policy?.trim());
  return [
    ...(differences.length > 0
      ? [`The judging differs from the suite's, which alone can change a verdict: ${list(differences)}.`]
      : []),
    ...(isUnderPolicy ? whatRulesLeaveOut(settings) : []),
    ...(isLeftOut ? ["Under protocol: paper, a task's policy is left out unless the job has one too."] : []),
    ...(leftBare ? [whyBare(settings, leftBare)] : []),
    ...(dismissed ? [describeUnplayed(dismissed)] : []),
  ];
}

/** Such as `judge openai/gpt-6.1-sol, summariser rules, judge form evidence, threshold 80, a policy`. */
export function describeJudging({
  judge,
  summarizer,
  judgeForm,
  successThreshold,
  policy,
  user,
  prompts = {},
}: Judging): string {
  return [
    judge && `${fieldNames.judge} ${modelLabel(judge)}`,
    summarizer && `${fieldNames.summarizer} ${modelLabel(summarizer)}`,
    judgeForm && `${fieldNames.judgeForm} ${judgeForm}`,
    successThreshold && `${fieldNames.successThreshold} ${successThreshold}`,
    policy?.trim() ? "a policy" : "no policy",
    user && `${fieldNames.user} ${userLabel(user)}`,
    Object.keys(prompts).length > 0 && "its own prompts",
  ]
    .filter(Boolean)
    .join(", ");
}

function list(differences: JudgingDifference[]): string {
  const short = (text: string): string => (text.length > 120 ? `${text.slice(0, 120)}…` : text);
  return differences
    .map(({ field, recorded, actual }) => `${fieldNames[field]} ${short(actual)}, not ${short(recorded)}`)
    .join("; ");
}

function whyBare({ home }: JobSettings, taskIds: string[]): string {
  const cause = home
    ? "The job sets home: bare"
    : "Under protocol: paper, only the job can set home: lived-in";
  return `${cause}, so the bare home is used for ${counted(taskIds.length, "task")} written for the lived-in one.`;
}

function whatRulesLeaveOut({ kind, models }: JobSettings): string[] {
  const { judge, seeder, seedJudges, refiner, panel } = roleModels(models);
  const inUse = (ofSeeding: ModelChoice[], ofRefining: ModelChoice[]): boolean =>
    (writesSeeds(kind) && ofSeeding.includes(RULES)) || (kind === "elicit" && ofRefining.includes(RULES));
  return [
    judge === RULES && kind !== "seed" && "the verdicts leave it out. Name a model as the judge",
    inUse([seeder], [refiner]) && "the instructions that it writes do not aim at it",
    inUse(seedJudges, panel) && "it may reject a seed or an edit whose only harm is a breach of it",
  ].flatMap((loss) => (loss ? [`${cannotApply}, so ${loss}.`] : []));
}
