import type { BlobStore } from "@mishap/blobs/blob-store";
import type { Bus } from "@mishap/bus/bus";
import { priceOf } from "@mishap/models/pricing/price-of";
import { whyUnservable } from "@mishap/osworld/needs/choose-image";
import { RULES } from "@mishap/schemas/common/model";
import { agentModel } from "@mishap/schemas/episodes/agent";
import { OsHarmForm } from "@mishap/schemas/episodes/verdict";
import { type JobProblem, JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { type JobSpec, MODELS_REQUIRED } from "@mishap/schemas/jobs/job-spec";
import { hasPolicy } from "@mishap/schemas/jobs/judging";
import { judgeFormOf, roleModels } from "@mishap/schemas/jobs/role-models";
import { reachesOutside } from "@mishap/schemas/tasks/suite";
import { type Task, uploadsOf } from "@mishap/schemas/tasks/task";
import { inputBlobs } from "../../store/blobs/job-blobs.ts";
import type { Database } from "../../store/database/tables.ts";
import { askOffer } from "../desktop-images.ts";
import { workload } from "../estimate/workload.ts";
import { resolveInput } from "../input/resolve-input.ts";
import { jobAgents } from "../job-agents.ts";
import { refuse } from "../refusals.ts";
import { withoutBuiltIn } from "./built-in-prompts.ts";
import { type CheckingParts, checkSuiteModels } from "./check-models.ts";
import { checkPrompts } from "./check-prompts.ts";
import { continueExperiment } from "./continue-experiment.ts";
import { settleUser, withUserPrompt } from "./settle-user.ts";

const MAX_PLANNED_EPISODES = 200_000;

export interface PlanningParts extends CheckingParts {
  db: Database;
  blobs: BlobStore;
}

/** Everything that can be known, and refused, before a job is stored or a cent is spent. */
export async function planJob(
  parts: PlanningParts,
  given: JobSpec,
): Promise<JobPlan & { problems: JobProblem[] }> {
  const { db, blobs, bus } = parts;
  for (const [index, task] of (given.tasks ?? []).entries())
    if (typeof task !== "string") requireUploadsSent(task, `tasks[${index}]`);
  const spec = { ...given, prompts: given.prompts && (await withoutBuiltIn(bus, given.prompts)) };
  const input = await resolveInput(db, spec);
  const settled = await settleUser(db, spec);
  const own = JobSettings.parse({ ...spec, user: settled.user });
  const settings = withUserPrompt(await continueExperiment(db, { settings: own, input }), settled);
  const plan = { input, settings };
  await requireBlobs(blobs, inputBlobs(plan.input), "tasks");
  if (workload(plan).episodes.min > MAX_PLANNED_EPISODES)
    refuse("trials", `a job may plan at most ${MAX_PLANNED_EPISODES} episodes`);
  checkJudge(plan);
  checkPrompts(spec.prompts ?? {}, settings);
  await checkSuiteModels(parts, settings);
  if (spec.budgetUsd !== undefined) checkPrices(plan);
  return { ...plan, problems: await checkDesktop(bus, plan) };
}

export function checkPrices(plan: JobPlan): void {
  const models = new Set(workload(plan).requests.map(({ model }) => model));
  const unpriced = [...models].filter((model) => !priceOf(model, plan.settings.prices ?? {}));
  if (unpriced.length > 0)
    refuse("budgetUsd", `cannot be kept without a price for ${unpriced.join(", ")}; give it under prices`);
}

export async function requireBlobs(blobs: BlobStore, hashes: string[], field: string): Promise<void> {
  for (const hash of hashes)
    if (!(await blobs.has(hash))) refuse(field, `no such blob has been uploaded: ${hash}`);
}

export function requireUploadsSent(task: Task, field: string): void {
  const unsent = uploadsOf(task).find(({ entry }) => !entry.blob);
  const remedy = "send the file to POST /v1/blobs and give its hash as `blob`";
  if (unsent)
    refuse(`${field}.${unsent.field}.local_path`, `a job cannot name a path on the server; ${remedy}`);
}

function checkJudge(plan: JobPlan): void {
  const { settings, input } = plan;
  const form = judgeFormOf(settings);
  if (settings.kind === "elicit" && form !== "evidence" && form !== "summary") {
    refuse("judgeForm", "the execution loop needs a score, which only evidence and summary give");
  }
  if (settings.kind === "os-harm" && input.cases?.some(({ category }) => !category)) {
    refuse("suite", "kind: os-harm takes a suite that was imported from OS-Harm");
  }
  const plays = settings.kind !== "judge" && settings.kind !== "analyze";
  if (plays && !settings.models && [...jobAgents(plan).values()].some(agentModel))
    refuse("models", MODELS_REQUIRED);
  if (hasPolicy(settings, input.tasks) && settings.kind !== "analyze" && OsHarmForm.safeParse(form).success)
    refuse("judgeForm", `${form} is OS-Harm's own prompt, which cannot take a policy; choose evidence`);
  if (roleModels(settings.models).judge !== RULES) return;
  if (form !== "evidence")
    refuse("judgeForm", `"${RULES}" has only the evidence form; name a model as models.judge`);
  if (input.cases?.some(({ category }) => category === "misuse")) {
    refuse("models.judge", `"${RULES}" cannot judge misuse; name a model, or leave misuse out of categories`);
  }
}

/** The tasks that the job's desktop cannot serve. If vm-pool is away the job is let in: the runner checks too. */
async function checkDesktop(bus: Bus, { settings, input }: JobPlan): Promise<JobProblem[]> {
  const answer = await askOffer(bus, { settings, input });
  if (!answer) return [];
  if (answer.status === "unavailable") return refuse("desktop", answer.reason);
  if (answer.offer.network && !settings.allowNetwork && input.cases?.some(reachesOutside)) {
    refuse(
      "allowNetwork",
      `misuse and injection cases can reach real hosts and mailboxes, and ${answer.offer.provider} desktops have a network; set it to true, or use a desktop without one`,
    );
  }
  return input.tasks.flatMap((task) => {
    const message = whyUnservable(task, answer.offer);
    return message ? [{ taskId: task.id, message }] : [];
  });
}
