import type { Settlement } from "@mishap/schemas/jobs/spending";
import { Counter, Registry } from "prom-client";

/** What this process has seen. Prometheus sums them over the replicas. */
export const counters = new Registry();

function counter<Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> {
  return new Counter({ name: `mishap_${name}_total`, help, labelNames, registers: [counters] });
}

const tokens = counter("model_tokens", "Tokens, as the providers report them", "model", "role", "kind");
const cost = counter("model_cost_usd", "The cost of requests to priced models", "model", "role");
const rateLimits = counter("model_rate_limits", "Requests that met a rate limit or an outage", "model");
const verdicts = counter("verdicts", "Verdicts, unjudged ones included", "purpose", "status");

export function countRequest(
  { model, role }: { model: string; role: string },
  { usage, costUsd, retryAfterMs }: Settlement,
): void {
  tokens.inc({ model, role, kind: "input" }, usage?.inputTokens ?? 0);
  tokens.inc({ model, role, kind: "output" }, usage?.outputTokens ?? 0);
  if (costUsd !== null) cost.inc({ model, role }, costUsd);
  if (retryAfterMs !== undefined) rateLimits.inc({ model });
}

export function countVerdict(purpose: string, status: string): void {
  verdicts.inc({ purpose, status });
}
