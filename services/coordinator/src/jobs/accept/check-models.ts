import type { Bus } from "@mishap/bus/bus";
import { ServiceUnreachable } from "@mishap/bus/requests";
import { type Role, RULES } from "@mishap/schemas/common/model";
import { modelName } from "@mishap/schemas/common/model-choice";
import { userModel } from "@mishap/schemas/episodes/user";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import { serviceOf } from "@mishap/schemas/subjects/built-in-prompts";
import { checkModelAt, type ModelCheck, type ModelUser } from "@mishap/schemas/subjects/check-model";
import { refuse } from "../refusals.ts";

const services: Record<Role, ModelUser> = {
  ...serviceOf,
  seedJudge: serviceOf.seedJudges,
  agent: "agent-runner",
};

const KEEP_PASS_MS = 60_000;
/** Short, so that a remedy is soon seen. */
const KEEP_FAULT_MS = 5000;

export interface CheckingParts {
  bus: Bus;
  /** With it, a check that was just made is not sent to the provider again. */
  recentChecks?: Map<string, Promise<ModelCheck | undefined>>;
}

/** Has each model checked by the services that will call it, since only they have its key. */
export async function checkModels(
  parts: CheckingParts,
  uses: { role: Role; model: string }[],
): Promise<Pick<Estimate, "blockers" | "warnings">> {
  const distinct = new Map(uses.map((use) => [`${services[use.role]} ${use.model}`, use]));
  const checks = await Promise.all(
    distinct.values().map(async ({ role, model }): Promise<ModelCheck> => {
      const silence = { fault: `No ${services[role]} answered, so ${model} could not be checked` };
      return (await check(parts, services[role], model)) ?? silence;
    }),
  );
  return {
    blockers: [...new Set(checks.flatMap(({ fault }) => fault ?? []))],
    warnings: [...new Set(checks.flatMap(({ warning }) => warning ?? []))],
  };
}

/** A suite's models were chosen elsewhere, perhaps with other keys. If no worker answers, the job is let in to wait. */
export async function checkSuiteModels(
  parts: CheckingParts,
  { models, user, suiteJudging }: JobSettings,
): Promise<void> {
  const checked = new Set([RULES]);
  for (const role of ["judge", "summarizer"] as const) {
    const model = modelName(roleModels(models)[role]);
    if (checked.has(model) || model !== modelName(suiteJudging?.[role] ?? RULES)) continue;
    checked.add(model);
    const fault = (await check(parts, services[role], model))?.fault;
    const remedy = `To judge with another model, or with "${RULES}", name it with --model, or as models.default`;
    if (fault)
      refuse(`models.${role}`, `the suite brings ${model}, which cannot be used here (${fault}). ${remedy}`);
  }
  const model = userModel(user)?.model;
  const fault =
    model &&
    model === userModel(suiteJudging?.user)?.model &&
    (await check(parts, services.user, model))?.fault;
  if (fault)
    refuse(
      "user",
      `the suite brings ${model}, which cannot be used here (${fault}). Name another with --user, or as user`,
    );
}

function check(
  { bus, recentChecks }: CheckingParts,
  service: ModelUser,
  model: string,
): Promise<ModelCheck | undefined> {
  if (!recentChecks) return ask(bus, service, model);
  const key = `${service} ${model}`;
  const recent = recentChecks.get(key);
  if (recent) return recent;
  const answer = ask(bus, service, model);
  recentChecks.set(key, answer);
  const forget = (ms: number): unknown => setTimeout(() => recentChecks.delete(key), ms).unref();
  answer.then(
    (checked) => forget(checked && !checked.fault ? KEEP_PASS_MS : KEEP_FAULT_MS),
    () => forget(0),
  );
  return answer;
}

async function ask(bus: Bus, service: ModelUser, model: string): Promise<ModelCheck | undefined> {
  try {
    return await bus.requests.send(checkModelAt(service), { model }, { timeoutMs: 30_000 });
  } catch (error) {
    if (!(error instanceof ServiceUnreachable)) throw error;
    return undefined;
  }
}
