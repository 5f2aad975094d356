import { requestLimits } from "../images/request-limits.ts";
import { parseModel } from "../parse-model.ts";
import type { WantedRequest } from "./apply-settings.ts";

/** What a model's server takes. Any model name is accepted, so these start as a guess. */
export interface Terms {
  jsonSchema: boolean;
  sampling: boolean;
  tokenParameter: "max_tokens" | "max_completion_tokens";
  maxOutputTokens: number;
  maxImages: number;
}

export function expectedTerms({
  model,
  maxOutputTokens,
}: Pick<WantedRequest, "model" | "maxOutputTokens">): Terms {
  const { provider } = parseModel(model);
  const isOpenAi = provider === "openai" || provider === "azure";
  return {
    jsonSchema: true,
    sampling: true,
    // Some other servers ignore the newer name, which would leave the output, and so the bill, unbounded.
    tokenParameter: isOpenAi ? "max_completion_tokens" : "max_tokens",
    maxOutputTokens,
    maxImages: requestLimits[provider].images,
  };
}
