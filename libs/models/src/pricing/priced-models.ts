import type { ModelListing } from "@mishap/schemas/jobs/model-listing";
import { findProvider } from "@pydantic/genai-prices";
import { priceOf } from "./price-of.ts";

/** The families that see screens and call tools. Azure's and Bedrock's names depend on the account. */
const families = { anthropic: /^claude-[a-z]+-\d/, openai: /^gpt-[5-9]/, google: /^gemini-([3-9]|2\.5)/ };
const otherMedia = /image|tts|live/;

/** Names to choose from, out of the price table, each provider's highest versions first. */
export function pricedModels(): ModelListing["models"] {
  return Object.entries(families).flatMap(([providerId, family]) =>
    (findProvider({ providerId })?.models ?? [])
      .filter(({ id, deprecated }) => family.test(id) && !otherMedia.test(id) && !deprecated)
      .toReversed()
      .flatMap(({ id }) => {
        const model = `${providerId}/${id}`;
        const price = priceOf(model, {});
        return price ? { model, price } : [];
      }),
  );
}
