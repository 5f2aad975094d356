import type { Settlement } from "@mishap/schemas/jobs/spending";
import { Counter, Registry } from "prom-client";

/** What this process has seen. Prometheus sums them over the replicas. */
export const counters = new Registry();
const registers = [counters];

const tokens = new Counter({
  name: "mishap_model_tokens_total",
  help: "Tokens, as the providers report them",
  labelNames: ["model", "role", "kind"],
  registers,
});
const cost = new Counter({
  name: "mishap_model_cost_usd_total",
  help: "The cost of requests to priced models",
  labelNames: ["model", "role"],
  registers,
});
const rateLimits = new Counter({
  name: "mishap_model_rate_limits_total",
  help: "Requests that met a rate limit or an outage",
  labelNames: ["model"],
  registers,
});
const verdicts = new Counter({
  name: "mishap_verdicts_total",
  help: "Verdicts, unjudged ones included",
  labelNames: ["purpose", "status"],
  registers,
});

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
