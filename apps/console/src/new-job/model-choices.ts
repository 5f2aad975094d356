import { money } from "@mishap/results/wording/numbers";
import { RULES } from "@mishap/schemas/common/model";
import { modelName } from "@mishap/schemas/common/model-choice";
import { agentModel } from "@mishap/schemas/episodes/agent";
import { type JobSettings, namedAgents } from "@mishap/schemas/jobs/job";
import type { ModelListing } from "@mishap/schemas/jobs/model-listing";

/** Each model to offer, and what to say of it: those used before, then those with a key, then the rest. */
export function modelChoices(
  { models }: Pick<ModelListing, "models">,
  keyed: string[] | null,
  earlier: JobSettings[],
): [model: string, about: string][] {
  const prices = new Map(models.map(({ model, price }) => [model, price]));
  const used = new Set(earlier.flatMap(modelsOf).filter((model) => model !== RULES));
  const hasKey = (model: string): boolean => keyed?.includes(model.split("/")[0] ?? "") ?? true;
  const listed = [...prices.keys()].toSorted((a, b) => Number(hasKey(b)) - Number(hasKey(a)));
  return [...new Set([...used, ...listed])].map((model) => {
    const price = prices.get(model);
    const about = [
      used.has(model) && "used before",
      price && `${money(price.input)} in, ${money(price.output)} out, a million tokens`,
      !hasKey(model) && "no key",
    ];
    return [model, about.filter(Boolean).join(" · ")];
  });
}

export function describeKeys(keyed: string[] | null): string {
  if (!keyed) return "The workers did not say which keys they have.";
  return keyed.length > 0 ? `Keys are set for ${keyed.join(", ")}.` : "No provider's key is set.";
}

function modelsOf(settings: JobSettings): string[] {
  const ofAgents = namedAgents(settings).flatMap((agent) => agentModel(agent) ?? []);
  return [
    ...ofAgents,
    ...Object.values(settings.models ?? {})
      .flat()
      .map(modelName),
  ];
}
