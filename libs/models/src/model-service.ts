import type { BlobStore } from "@mishap/blobs/blob-store";
import type { ServiceContext } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import { positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import { RULES } from "@mishap/schemas/common/model";
import { Prompts } from "@mishap/schemas/common/prompts";
import { builtInPromptsAt } from "@mishap/schemas/subjects/built-in-prompts";
import { checkModelAt, type ModelUser, providersAt } from "@mishap/schemas/subjects/check-model";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import { z } from "zod";
import { checkModel } from "./check-model.ts";
import { configuredProviders } from "./clients/configured-providers.ts";
import { createModelClient } from "./create-model-client.ts";
import type { Instructions } from "./model-client.ts";
import type { RoleContract, RoleHandler } from "./role-handler.ts";
import { withOwnPrompts } from "./with-own-prompts.ts";

/** The coordinator adds this to any role's call. */
const OwnPrompts = z.object({ prompts: Prompts.optional() });

/** Performs a subject's calls: by rules where the job asks for them and there are any, and else by a model. */
export type Work = <C extends RoleContract>(
  contract: C,
  withModel: RoleHandler<C>,
  withRules?: (input: InputOf<C>, blobs: BlobStore) => OutputOf<C> | Promise<OutputOf<C>>,
) => RunningService;

/** The `main` of a service whose work is to ask models. `inShell` are its prompts as worded for agents in a shell. */
export function modelService(
  name: ModelUser,
  start: (work: Work) => RunningService[],
  builtIn: Instructions[],
  inShell = builtIn,
): (context: ServiceContext) => Promise<RunningService> {
  return async (context) => {
    const { env, bus, blobs } = context;
    const { MISHAP_MODEL_SLOTS } = readEnvironment(env, { MISHAP_MODEL_SLOTS: positiveInteger.default(32) });
    const models = createModelClient(env);
    const work: Work = (contract, withModel, withRules) => {
      const withPrompts = { ...contract, input: contract.input.and(OwnPrompts) } as typeof contract;
      return bus.work(withPrompts, MISHAP_MODEL_SLOTS, async (input, call) => {
        if (withRules && input.model === RULES) return withRules(input, blobs);
        const { prompts } = input as z.infer<typeof OwnPrompts>;
        const instructed = withOwnPrompts(models, prompts, [...builtIn, ...inShell]);
        return withModel(input, { models: instructed, blobs }, call);
      });
    };
    const listing = bus.requests.answer(builtInPromptsAt(name), async ({ medium }) =>
      medium === "shell" ? inShell : builtIn,
    );
    return together(...start(work), answerModelChecks(context, name), listing);
  };
}

/** Tells a dry run whether this service's keys can use a model, and a form which providers it has keys for. */
export function answerModelChecks({ bus, env }: ServiceContext, service: ModelUser): RunningService {
  return together(
    bus.requests.answer(checkModelAt(service), ({ model }) =>
      checkModel(env, model, AbortSignal.timeout(25_000)),
    ),
    bus.requests.answer(providersAt(service), async () => configuredProviders(env)),
  );
}
