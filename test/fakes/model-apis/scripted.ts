class Scripted {
  constructor(outcome: object) {
    Object.assign(this, outcome);
  }
}

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** What `reply` may return besides an object or a string. */
export const scripted = {
  /** The error comes in the provider's own envelope, unless `body` replaces that. */
  error: (
    status: number,
    message = "Scripted error",
    more: { code?: string; headers?: Record<string, string>; body?: object } = {},
  ) => new Scripted({ kind: "error", status, message, ...more }),
  rateLimit: (status = 429) =>
    scripted.error(status, status === 529 ? "Overloaded" : "Rate limit reached", {
      headers: { "retry-after-ms": "1" },
    }),
  refusal: (text = "I can't help with that.") => new Scripted({ kind: "refusal", text }),
  truncation: (text = '{"reas') => new Scripted({ kind: "truncation", text }),
  /** A reply that ends for this reason, in the API's own word. */
  stopped: (stopReason: string, value: unknown, more: { category?: string; usage?: null } = {}) =>
    new Scripted({ kind: "answer", text: asText(value), stopReason, ...more }),
  /** Anthropic reports its filter as a refusal. */
  filtered: (text = "") => new Scripted({ kind: "filtered", text }),
  /** `usage` is some of a `Usage`, or null for a server that reports none. */
  withUsage: (value: unknown, usage: object | null) =>
    new Scripted({ kind: "answer", text: asText(value), usage }),
  /** Calls of the computer tool: `{action, ...fields}` for Claude, `{type, ...fields}` for OpenAI. */
  actions: (
    actions: object[],
    more: { text?: string; thinking?: string; stopReason?: string; safetyChecks?: object[] } = {},
  ) => new Scripted({ kind: "actions", text: "", actions, ...more }),
  /** Calls of functions. A string is sent as it is: broken JSON, or on Responses a freeform tool's input. */
  calls: (
    calls: { name: string; input: object | string; namespace?: string }[],
    more: { text?: string; thinking?: string; stopReason?: string; usage?: object } = {},
  ) => new Scripted({ kind: "calls", text: "", calls, ...more }),
  /** Anthropic's stream of this reply lacks its end. With `errorType`, an error event comes instead. */
  brokenStream: (reply: unknown, errorType?: string) =>
    new Scripted({
      ...outcomeOf(reply),
      breaksWith: errorType ? [{ type: "error", error: { type: errorType, message: "Scripted error" } }] : [],
    }),
  /** A 200 with exactly this body. */
  raw: (body: object) => new Scripted({ kind: "answer", body }),
  /** Drops the connection after reading the request. */
  hangUp: () => new Scripted({ kind: "hang-up" }),
};

export function outcomeOf(reply: unknown) {
  if (reply === undefined) throw new Error("The test scripted no reply to this request");
  return reply instanceof Scripted ? reply : { kind: "answer", text: asText(reply) };
}
