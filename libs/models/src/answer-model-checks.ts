import { type RunningService, type ServiceContext, together } from "@mishap/bus/service";
import type { Environment } from "@mishap/runtime/environment";
import { checkModelAt, type ModelUser, modelExpectedAt } from "@mishap/schemas/subjects/check-model";
import { checkModel } from "./check-model.ts";
import { anthropicClient } from "./clients/anthropic-client.ts";
import { openAiClient } from "./clients/openai-client.ts";
import { speaksMessages } from "./parse-model.ts";

/** Tells a dry run whether this service's keys can use a model, and gets ready for those that a job will use. */
export function answerModelChecks({ bus, env }: ServiceContext, service: ModelUser): RunningService {
  return together(
    bus.requests.answer(checkModelAt(service), async ({ model }) => ({
      fault: (await checkModel(env, model, AbortSignal.timeout(25_000))) ?? null,
    })),
    // Whatever is wrong with the model, its first request reports.
    bus.listen(modelExpectedAt(service), (model) => void loadSdk(env, model).catch(() => {})),
  );
}

async function loadSdk(env: Environment, model: string): Promise<void> {
  await (speaksMessages(model) ? anthropicClient : openAiClient)(env, model);
}
