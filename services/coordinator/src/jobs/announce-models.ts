import type { Bus } from "@mishap/bus/bus";
import type { JobSettings } from "@mishap/schemas/job";
import { RULES } from "@mishap/schemas/model";
import { type ModelUser, modelExpectedAt } from "@mishap/schemas/subjects/check-model";
import { roleModels } from "./role-models.ts";

/** So that the services of a job's later stages load their SDKs while its first stage runs. */
export function announceModels(bus: Bus, settings: JobSettings): void {
  const { summarizer, judge, refiner, panel } = roleModels(settings.models);
  const announce = (service: ModelUser, models: string[]): void => {
    for (const model of new Set(models)) if (model !== RULES) bus.notify(modelExpectedAt(service), model);
  };
  announce("judge", [summarizer, judge]);
  if (settings.kind !== "elicit") return;
  announce("perturber", [refiner]);
  announce("rubric-checker", panel);
}
