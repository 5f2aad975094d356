import { randomBytes } from "node:crypto";
import { waitingOutOutages } from "@mishap/blobs/patient-blob-store";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import { repeat } from "@mishap/runtime/repeat";
import { CallFailed, CallInterrupted, JobBlocked } from "@mishap/schemas/call-errors";
import type { CallContract, InputOf } from "@mishap/schemas/subjects/contract";
import * as coordinator from "@mishap/schemas/subjects/coordinator";
import type { JsMsg } from "@nats-io/jetstream";
import type { CallContext, CallHandler } from "./call-context.ts";
import { coordinatorMeter } from "./coordinator-meter.ts";
import { type Requests, ServiceUnreachable } from "./requests.ts";

export interface CallParts<C extends CallContract> {
  contract: C;
  handler: CallHandler<C>;
  requests: Requests;
  logger: Logger;
  /** Aborts when the worker's grace period is over. */
  shutdown: AbortSignal;
}

/** The worker's side of one call: claim, heartbeat, complete, and only then acknowledge. */
export async function performCall<C extends CallContract>(
  message: JsMsg,
  parts: CallParts<C>,
): Promise<void> {
  const { contract, handler, requests, shutdown } = parts;
  const { jobId, callId } = coordinator.CallTicket.parse(message.json());
  const claim = { jobId, callId, claimId: randomBytes(8).toString("hex") };
  const grant = await requests.insist(coordinator.claim, claim, shutdown);
  if (grant.status === "refused") return message.ack();

  const logger = parts.logger.child({ jobId, call: grant.name });
  logger.info("call started");
  const withdrawn = new AbortController();
  const signal = AbortSignal.any([withdrawn.signal, shutdown]);
  const heartbeats = repeat(
    grant.heartbeatMs,
    async () => {
      message.working();
      const { order } = await requests.send(coordinator.heartbeat, claim, { timeoutMs: 3000 });
      if (order === "cancel") withdrawn.abort(new CallInterrupted("The call was withdrawn"));
    },
    (error) => logger.warn({ reason: errorMessage(error) }, "heartbeat was not answered"),
  );

  let reporting: Promise<unknown> = Promise.resolve();
  let ending: coordinator.CallEnding;
  try {
    const input = contract.input.parse(grant.input) as InputOf<C>;
    const context: CallContext = {
      jobId,
      claimId: claim.claimId,
      name: grant.name,
      signal,
      logger,
      meter: coordinatorMeter({ requests, claim, prices: grant.prices, signal, shutdown }),
      reportStep(step) {
        reporting = reporting.then(() => requests.send(coordinator.step, { ...claim, step })).catch(() => {});
      },
    };
    const output = await waitingOutOutages({ signal, logger }, () => handler(input, context));
    ending = { status: "succeeded", output: contract.output.parse(output) };
    logger.info("call succeeded");
  } catch (error) {
    ending = { status: classify(error, signal), reason: errorMessage(error) };
    logger.warn(
      ending.status === "errored" ? { err: error } : { reason: ending.reason },
      `call ${ending.status}`,
    );
  }

  try {
    await reporting;
    await requests.insist(coordinator.complete, { ...claim, ending }, shutdown);
    message.ack();
  } finally {
    await heartbeats.stop();
  }
}

function classify(
  error: unknown,
  signal: AbortSignal,
): Exclude<coordinator.CallEnding["status"], "succeeded"> {
  // Whatever an aborted handler throws is the abort's doing, and must not become a result.
  if (signal.aborted || error instanceof CallInterrupted) return "interrupted";
  if (error instanceof ServiceUnreachable) return "interrupted";
  if (error instanceof JobBlocked) return "blocked";
  return error instanceof CallFailed ? "failed" : "errored";
}
