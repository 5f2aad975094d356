import type { Bus, ServiceContext } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import { positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import { checkModelAt, type ModelUser } from "@mishap/schemas/subjects/check-model";
import { checkModel } from "./check-model.ts";
import { createModelClient } from "./create-model-client.ts";
import type { ModelParts } from "./model-client.ts";

/** The `main` of a service whose work is to ask models. */
export function modelService(
  name: ModelUser,
  start: (bus: Bus, slots: number, parts: ModelParts) => RunningService,
): (context: ServiceContext) => Promise<RunningService> {
  return async (context) => {
    const { env, bus, blobs } = context;
    const { MISHAP_MODEL_SLOTS } = readEnvironment(env, { MISHAP_MODEL_SLOTS: positiveInteger.default(32) });
    const parts = { models: createModelClient(env), blobs };
    return together(start(bus, MISHAP_MODEL_SLOTS, parts), answerModelChecks(context, name));
  };
}

/** Tells a dry run whether this service's keys can use a model. */
export function answerModelChecks({ bus, env }: ServiceContext, service: ModelUser): RunningService {
  return bus.requests.answer(checkModelAt(service), ({ model }) =>
    checkModel(env, model, AbortSignal.timeout(25_000)),
  );
}
