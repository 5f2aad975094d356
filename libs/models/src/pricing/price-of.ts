import type { ModelProvider } from "@mishap/schemas/common/model";
import type { Price } from "@mishap/schemas/jobs/spending";
import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import { parseModel, providerOf } from "../parse-model.ts";

/** `vllm` has no entry: what a model costs elsewhere says nothing about this server. */
const tableNames: Partial<Record<ModelProvider, string>> = {
  openai: "openai",
  azure: "azure",
  anthropic: "anthropic",
  bedrock: "aws",
  google: "google",
};

/** The table is slow to search. A price can depend on the date and hour, so an answer lasts until the minute ends. */
let lookUps = { minute: 0, prices: new Map<string, ModelPrice | undefined>() };

/**
 * The job's own price, else the one in the table bundled with genai-prices.
 * Some models charge more for the whole of a long request, hence `inputTokens`.
 */
export function priceOf(
  model: string,
  prices: Readonly<Record<string, Price>>,
  inputTokens = 0,
): Price | undefined {
  if (Object.hasOwn(prices, model)) return prices[model];
  const listed = listedPrice(model);
  if (!listed) return undefined;
  const [input, output, cacheRead, cacheWrite] = ["input", "output", "cache_read", "cache_write"].map(
    (kind) => rateAt(listed[`${kind}_mtok`], inputTokens),
  );
  if (input === undefined || output === undefined) return undefined;
  return { input, output, cacheRead, cacheWrite };
}

function listedPrice(model: string): ModelPrice | undefined {
  const minute = Math.floor(Date.now() / 60_000);
  if (minute !== lookUps.minute) lookUps = { minute, prices: new Map() };
  if (!lookUps.prices.has(model)) {
    const provider = providerOf(model);
    const providerId = provider && tableNames[provider];
    const found = providerId ? calcPrice({}, parseModel(model).name, { providerId }) : undefined;
    lookUps.prices.set(model, found?.model_price);
  }
  return lookUps.prices.get(model);
}

function rateAt(rate: ModelPrice[string], inputTokens: number): number | undefined {
  if (typeof rate !== "object") return rate;
  return rate.tiers.findLast(({ start }) => inputTokens > start)?.price ?? rate.base;
}
