import type { Bus } from "@mishap/bus/bus";
import { ServiceUnreachable } from "@mishap/bus/requests";
import type { Role } from "@mishap/schemas/common/model";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import { checkModelAt, type ModelCheck, type ModelUser } from "@mishap/schemas/subjects/check-model";

const services: Record<Role, ModelUser> = {
  agent: "agent-runner",
  describer: "perturber",
  seeder: "perturber",
  refiner: "perturber",
  seedJudge: "rubric-checker",
  panel: "rubric-checker",
  summarizer: "judge",
  judge: "judge",
  analyst: "analyzer",
};

/** Has each model checked by the services that will call it, since only they have its key. */
export async function checkModels(
  bus: Bus,
  uses: { role: Role; model: string }[],
): Promise<Pick<Estimate, "blockers" | "warnings">> {
  const distinct = new Map(uses.map((use) => [`${services[use.role]} ${use.model}`, use]));
  const checks = await Promise.all(
    distinct.values().map(({ role, model }) => ask(bus, services[role], model)),
  );
  return {
    blockers: [...new Set(checks.flatMap(({ fault }) => fault ?? []))],
    warnings: [...new Set(checks.flatMap(({ warning }) => warning ?? []))],
  };
}

async function ask(bus: Bus, service: ModelUser, model: string): Promise<ModelCheck> {
  try {
    return await bus.requests.send(checkModelAt(service), { model }, { timeoutMs: 30_000 });
  } catch (error) {
    if (!(error instanceof ServiceUnreachable)) throw error;
    return { fault: `No ${service} answered, so ${model} could not be checked` };
  }
}
