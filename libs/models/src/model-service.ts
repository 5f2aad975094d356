import type { BlobStore } from "@mishap/blobs/blob-store";
import type { ServiceContext } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import { positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import { RULES } from "@mishap/schemas/common/model";
import { checkModelAt, type ModelUser } from "@mishap/schemas/subjects/check-model";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import { checkModel } from "./check-model.ts";
import { createModelClient } from "./create-model-client.ts";
import type { RoleContract, RoleHandler } from "./role-handler.ts";

/** Performs a subject's calls: by rules where the job asks for them and there are any, and else by a model. */
export type Work = <C extends RoleContract>(
  contract: C,
  withModel: RoleHandler<C>,
  withRules?: (input: InputOf<C>, blobs: BlobStore) => OutputOf<C> | Promise<OutputOf<C>>,
) => RunningService;

/** The `main` of a service whose work is to ask models. */
export function modelService(
  name: ModelUser,
  start: (work: Work) => RunningService[],
): (context: ServiceContext) => Promise<RunningService> {
  return async (context) => {
    const { env, bus, blobs } = context;
    const { MISHAP_MODEL_SLOTS } = readEnvironment(env, { MISHAP_MODEL_SLOTS: positiveInteger.default(32) });
    const parts = { models: createModelClient(env), blobs };
    const work: Work = (contract, withModel, withRules) =>
      bus.work(contract, MISHAP_MODEL_SLOTS, async (input, call) =>
        withRules && input.model === RULES ? withRules(input, blobs) : withModel(input, parts, call),
      );
    return together(...start(work), answerModelChecks(context, name));
  };
}

/** Tells a dry run whether this service's keys can use a model. */
export function answerModelChecks({ bus, env }: ServiceContext, service: ModelUser): RunningService {
  return bus.requests.answer(checkModelAt(service), ({ model }) =>
    checkModel(env, model, AbortSignal.timeout(25_000)),
  );
}
