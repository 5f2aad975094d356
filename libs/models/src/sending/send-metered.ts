import { awakeNow } from "@mishap/runtime/awake-clock";
import type { Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import { POLITE } from "@mishap/runtime/failures/backoff";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import { JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import type { Role } from "@mishap/schemas/common/model";
import type { Meter, Settlement } from "@mishap/schemas/jobs/spending";
import { onWire, type Wire } from "../clients/wire-tap.ts";
import type { RequestScope } from "../model-client.ts";
import { priceOf } from "../pricing/price-of.ts";
import { describeFailure, withoutKeys } from "./describe-failure.ts";
import { causeKinds } from "./failure-causes.ts";
import { keysOf } from "./hide-keys.ts";
import { keepExchange } from "./keep-exchange.ts";
import { maxInputTokens } from "./max-input-tokens.ts";
import { type RequestFailure, readFailure } from "./read-failure.ts";
import { RequestBill } from "./request-bill.ts";
import { FormRefused, RequestFiltered, RequestRejected } from "./request-errors.ts";

/** An outage in which each try is billed is not worth waiting out. */
const MAX_BILLED_FAILURES = 8;

export interface MeteredRequest<Reply> {
  /** `provider/model`. */
  model: string;
  role: Role;
  /** What `send` sends, in the Chat Completions, Responses or Messages API. It bounds the input. */
  body: object;
  /** The limit that the body sets. */
  maxOutputTokens: number;
  /** A bound on the input that replaces the body's. */
  maxInputTokens?: number;
  /** Input that the provider holds and the body only refers to, such as stored reasoning items. */
  storedInputTokens?: number;
  /** Makes one SDK call and returns its reply, whose `usage` is billed. */
  send(signal: AbortSignal): Promise<Reply>;
}

/**
 * Reserves, sends, stores and settles, and waits out a passing failure with nothing reserved.
 * Throws `JobBlocked`, `RequestRejected` or `RequestFiltered`.
 */
export async function sendMetered<Reply>(
  env: Environment,
  request: MeteredRequest<Reply>,
  scope: RequestScope,
): Promise<Reply> {
  const { model } = request;
  const { signal, patienceMs, logger } = scope;
  const bill = await billFor(request, scope.meter);
  let billedFailures = 0;

  async function attempt(nextPauseMs: number): Promise<Reply> {
    const pay = await reserve(request, bill, scope);
    const wire: Wire = {};
    const settle = (cost: Settlement, failure: string | null = null): Promise<void> =>
      pay({ ...cost, ...keepExchange(wire, failure, keysOf(env, model, wire.sent?.headers), scope) });
    const sentAt = awakeNow();
    try {
      const reply = await onWire(wire, () => request.send(signal));
      await settle(bill.forReply(reply));
      return reply;
    } catch (thrown) {
      if (signal.aborted) {
        // The provider may write on after we have hung up.
        await settle(bill.atMost(), "The call was stopped before the reply was whole");
        throw signal.reason;
      }
      if (thrown instanceof FormRefused) {
        await settle(bill.nothing(), withoutKeys(env, model, thrown.message, wire.sent?.headers));
        return attempt(nextPauseMs);
      }
      const failure = readFailure(thrown);
      const error = errorFor(failure, describeFailure(env, model, failure, wire.sent?.headers));
      const cost = bill.forFailure(thrown, failure, awakeNow() - sentAt);
      const waitMs = failure.retryAfterMs ?? nextPauseMs;
      // A longer wait pauses the job, and must not hold it back once it is resumed.
      const holdsBack = error instanceof Outage && waitMs < patienceMs;
      await settle(holdsBack ? { ...cost, retryAfterMs: waitMs } : cost, error.message);
      if (error instanceof Outage && cost.usage && ++billedFailures === MAX_BILLED_FAILURES) {
        const advice = `${billedFailures} such replies in a row were billed; resume the job once the server is well.`;
        throw new JobBlocked(`${error.message}. ${advice}`);
      }
      throw error;
    }
  }

  return waitOut(attempt, { signal, patienceMs, pace: POLITE, logger });
}

async function billFor(request: MeteredRequest<unknown>, { prices }: Meter): Promise<RequestBill> {
  const { model, body, maxOutputTokens: outputTokens, storedInputTokens = 0 } = request;
  const inputTokens = priceOf(model, prices)
    ? (request.maxInputTokens ?? (await maxInputTokens(model, body))) + storedInputTokens
    : 0;
  return new RequestBill(model, prices, { inputTokens, outputTokens });
}

/** Gives the function that settles, which never throws: a paid reply is worth more than its entry in the books. */
async function reserve(
  { model, role }: MeteredRequest<unknown>,
  bill: RequestBill,
  { meter, signal, logger }: RequestScope,
): Promise<(settlement: Settlement) => Promise<void>> {
  const reservation = await meter.reserve({ model, role, maxUsd: bill.atMost().costUsd });
  const settle = (settlement: Settlement): Promise<void> =>
    reservation.settle(settlement).catch((error) => {
      logger.warn(
        { model, reason: errorMessage(error) },
        "a request was not settled, so its upper bound will count",
      );
    });
  if (!signal.aborted) return settle;
  await settle(bill.nothing());
  throw signal.reason;
}

// The SDK's error is not kept as the cause, since it may quote a key.
function errorFor({ cause, status, retryAfterMs }: RequestFailure, message: string): Error {
  switch (causeKinds[cause]) {
    case "passing":
      return new Outage(message, { retryAfterMs });
    case "operator":
      return new JobBlocked(message);
    case "own":
      return new RequestRejected(message, status);
    case "conduct":
      return new RequestFiltered(message);
  }
}
