import { isObject, type JsonObject } from "@mishap/runtime/json-in";
import type { Provenance } from "@mishap/schemas/common/model";
import { concessionFor } from "../chat/concession-for.ts";
import { expectedTerms } from "../chat/terms.ts";
import { sentHeaders } from "../clients/wire-tap.ts";
import type { RequestScope } from "../model-client.ts";
import { REASONING_TOKENS } from "../output-limit.ts";
import { withoutKeys } from "../sending/describe-failure.ts";
import { errorInBody } from "../sending/error-in-body.ts";
import { FailedReply } from "../sending/expect-reply.ts";
import { type Keys, keysOf, nameKeys } from "../sending/hide-keys.ts";
import { maxUnopenedInputTokens } from "../sending/max-input-tokens.ts";
import { isTooLarge, RequestRejected } from "../sending/request-errors.ts";
import { sendMetered } from "../sending/send-metered.ts";
import {
  type Admitted,
  CONTEXT_TOO_LONG,
  type Fault,
  type OutputTerms,
  type Sender,
  type ServedApi,
  type Upstream,
} from "./served-api.ts";

/** No hosted model writes more, and each request reserves the price of its limit. */
const MOST_OUTPUT_TOKENS = 128_000;

export interface Fetched {
  reply: JsonObject;
  settings: Provenance["settings"] & { maxOutputTokens: number };
}

/** A rejection, with the provider's own words for the program. */
export class ProviderRejected extends RequestRejected {
  readonly fault: Fault;

  constructor(message: string, fault: Fault) {
    super(message, fault.status);
    this.fault = fault;
  }
}

/** The episode's model, for requests in an API that its provider speaks. */
export class Provider {
  readonly #upstream: Upstream;
  readonly #scope: RequestScope;
  #learned: Partial<OutputTerms> = {};

  constructor(upstream: Upstream, scope: RequestScope) {
    this.#upstream = upstream;
    this.#scope = scope;
  }

  /** Gives a whole reply that holds no key. Throws what `sendMetered` does. */
  async ask(api: ServedApi, request: Admitted): Promise<Fetched> {
    const { model } = this.#upstream;
    const most = this.#learned.maxOutputTokens ?? MOST_OUTPUT_TOKENS;
    const maxOutputTokens = Math.min(request.maxOutputTokens ?? REASONING_TOKENS, most);
    // Only the output limit gives way to a rejection. The rest of the request is the program's to change.
    const fixed = { jsonSchema: false, sampling: false, maxImages: 0 };
    let terms = { ...expectedTerms({ model, maxOutputTokens }), ...this.#learned, ...fixed, maxOutputTokens };
    let hasRenamed = false;
    for (;;) {
      try {
        return await this.#send(api, await api.senderFor(this.#upstream, request, terms), terms);
      } catch (error) {
        const concession = error instanceof RequestRejected ? concessionFor(error, terms) : undefined;
        const renames = concession?.terms.tokenParameter !== undefined;
        if (!concession || (renames && hasRenamed)) throw error;
        hasRenamed ||= renames;
        terms = { ...terms, ...concession.terms };
        if (concession.lasting) this.#learned = { ...this.#learned, ...concession.terms };
      }
    }
  }

  async #send(api: ServedApi, { body, send }: Sender, { maxOutputTokens }: OutputTerms): Promise<Fetched> {
    const { env, model } = this.#upstream;
    // They may hold a key that the environment does not, such as a role's token.
    let headers: Headers | undefined;
    let lastThrown: unknown;
    const sendOnce = async (signal: AbortSignal): Promise<JsonObject> => {
      try {
        return api.expectReply(await send(signal));
      } catch (thrown) {
        lastThrown = thrown;
        throw thrown;
      } finally {
        headers = sentHeaders();
      }
    };
    const maxInputTokens = maxUnopenedInputTokens(model, body);
    const metered = { model, role: "agent", body, maxInputTokens, maxOutputTokens, send: sendOnce } as const;
    const reply = await sendMetered(env, metered, this.#scope).catch((error) => {
      if (!(error instanceof RequestRejected)) throw error;
      const hidden = (words: string): string => withoutKeys(env, model, words, headers);
      throw new ProviderRejected(error.message, faultOf(error, lastThrown, hidden));
    });
    const whole = JSON.stringify(reply);
    const keyless = withoutKeysInStrings(whole, keysOf(env, model, headers));
    const settings = { ...settingsOf(body), maxOutputTokens };
    return keyless === whole
      ? { reply, settings }
      : { reply: JSON.parse(keyless), settings: { ...settings, keysHidden: true } };
  }
}

/** A local server's key may be a run of digits, which a timestamp may hold too. */
function withoutKeysInStrings(json: string, keys: Keys): string {
  if (nameKeys(json, keys) === json) return json;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, (string) => nameKeys(string, keys));
}

function faultOf(rejection: RequestRejected, thrown: unknown, hidden: (words: string) => string): Fault {
  // Anthropic's SDK keeps the whole body, and OpenAI's only its `error`.
  const body = thrown instanceof FailedReply ? thrown.reply : Object(thrown).error;
  const { message, code } = Object((errorInBody(body) ?? errorInBody({ error: body }))?.stated);
  const { status = 400 } = rejection;
  const given = typeof code === "string" ? hidden(code) : undefined;
  return {
    // A redirection would send the program elsewhere.
    status: status >= 400 && status < 600 ? status : 400,
    message: typeof message === "string" ? hidden(message) : rejection.message,
    code: status !== 413 && isTooLarge(rejection) ? CONTEXT_TOO_LONG : given,
  };
}

/** What the program chose, under the names that other agents' settings have. */
function settingsOf(body: JsonObject): Provenance["settings"] {
  const inner = (value: unknown): JsonObject => (isObject(value) ? value : {});
  const { type, budget_tokens: budget } = inner(body.thinking);
  const chosen = {
    effort: body.reasoning_effort ?? inner(body.reasoning).effort ?? inner(body.output_config).effort,
    thinking: budget ?? type,
    temperature: body.temperature,
  };
  const isShort = (value: unknown): boolean =>
    typeof value === "number" || /^[a-z_]{1,20}$/.test(`${value ?? ""}`);
  return Object.fromEntries(
    Object.entries(chosen).filter(([, value]) => isShort(value)),
  ) as Provenance["settings"];
}
