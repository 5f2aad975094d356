import { markFailed, startClientSpan } from "@mishap/runtime/tracing/spans";
import type { ModelProvider, Role } from "@mishap/schemas/common/model";
import type { Settlement } from "@mishap/schemas/jobs/spending";

/** Where OpenTelemetry's name for a provider differs from ours. */
const providerNames: Partial<Record<string, string>> = {
  azure: "azure.ai.openai",
  bedrock: "aws.bedrock",
  google: "gcp.gemini",
} satisfies Partial<Record<ModelProvider, string>>;

/** Starts the span of one model request, by the GenAI conventions, and gives the function that ends it. */
export function startModelSpan(model: string, role: Role): (settlement: Settlement) => void {
  const [provider = "", ...path] = model.split("/");
  const name = path.join("/");
  const span = startClientSpan(`chat ${name}`, {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": providerNames[provider] ?? provider,
    "gen_ai.request.model": name,
    "mishap.role": role,
  });
  return ({ usage, costUsd, retryAfterMs }) => {
    span.setAttributes({
      "gen_ai.usage.input_tokens": usage?.inputTokens,
      "gen_ai.usage.output_tokens": usage?.outputTokens,
      "gen_ai.usage.cache_read.input_tokens": usage?.cacheReadTokens,
      "mishap.cost_usd": costUsd ?? undefined,
    });
    if (retryAfterMs !== undefined) markFailed(span, "Rate limited or unavailable");
    span.end();
  };
}
