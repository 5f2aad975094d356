import { neverConnected } from "@mishap/runtime/failures/failure-kind";
import type { Meter, Settlement } from "@mishap/schemas/jobs/spending";
import { costOf, maxCostOf } from "../pricing/cost-of.ts";
import { priceOf } from "../pricing/price-of.ts";
import { FailedReply } from "./expect-reply.ts";
import type { RequestFailure } from "./read-failure.ts";
import { readUsage } from "./read-usage.ts";

/** A connection that is lost sooner, with nothing said, was most likely dropped on the way to the model. */
const SHORTEST_BILLED_SILENCE_MS = 15_000;
const MOST_TOKENS_PER_MS = 0.2;

/** The most that a request can read and write. */
interface Bounds {
  inputTokens: number;
  outputTokens: number;
}

/** What each try of one request costs. A cost that is settled without usage is an assumed one. */
export class RequestBill {
  readonly #model: string;
  readonly #prices: Meter["prices"];
  readonly #bounds: Bounds;
  #hasAssumedLoss = false;

  constructor(model: string, prices: Meter["prices"], bounds: Bounds) {
    this.#model = model;
    this.#prices = prices;
    this.#bounds = bounds;
  }

  /** Its cost is null for a model with no price. */
  atMost(outputTokens = this.#bounds.outputTokens): Settlement {
    const { inputTokens } = this.#bounds;
    const price = priceOf(this.#model, this.#prices, inputTokens);
    return { usage: null, costUsd: price ? maxCostOf(price, { inputTokens, outputTokens }) : null };
  }

  nothing(): Settlement {
    return { usage: null, costUsd: priceOf(this.#model, this.#prices) ? 0 : null };
  }

  forReply(reply: unknown): Settlement {
    return this.#reported(reply) ?? this.atMost();
  }

  /**
   * A reply that was lost on its way costs what the model could have written in the time. That is assumed only once:
   * when try after try is lost, the fault is the network's, and guesses must not use up the budget.
   */
  forFailure(thrown: unknown, { status }: RequestFailure, elapsedMs: number): Settlement {
    const wasAnswered = thrown instanceof FailedReply;
    const reported = wasAnswered && this.#reported(thrown.reply);
    if (reported) return reported;
    const mayHaveWorked = wasAnswered || (elapsedMs >= SHORTEST_BILLED_SILENCE_MS && !neverConnected(thrown));
    if (status !== undefined || !mayHaveWorked || this.#hasAssumedLoss) return this.nothing();
    this.#hasAssumedLoss = true;
    return this.atMost(Math.min(this.#bounds.outputTokens, Math.ceil(elapsedMs * MOST_TOKENS_PER_MS)));
  }

  #reported(reply: unknown): Settlement | undefined {
    const usage = readUsage(reply);
    if (!usage) return undefined;
    const price = priceOf(this.#model, this.#prices, usage.inputTokens);
    return { usage, costUsd: price ? costOf(price, usage) : null };
  }
}
