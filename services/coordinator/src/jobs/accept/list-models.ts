import type { Bus } from "@mishap/bus/bus";
import { ServiceUnreachable } from "@mishap/bus/requests";
import { pricedModels } from "@mishap/models/pricing/priced-models";
import type { ModelListing } from "@mishap/schemas/jobs/model-listing";
import { type ModelUser, providersAt } from "@mishap/schemas/subjects/check-model";

export async function listModels(bus: Bus): Promise<ModelListing> {
  const [agent, judge] = await Promise.all([askProviders(bus, "agent-runner"), askProviders(bus, "judge")]);
  return { models: pricedModels(), providers: { agent, judge } };
}

async function askProviders(bus: Bus, service: ModelUser): Promise<string[] | null> {
  try {
    return await bus.requests.send(providersAt(service), {});
  } catch (error) {
    if (!(error instanceof ServiceUnreachable)) throw error;
    return null;
  }
}
