import type { CallContext } from "@mishap/bus/call-context";
import type { Requests } from "@mishap/bus/requests";
import { GuestError, GuestUnreachable } from "@mishap/guest/client/guest-errors";
import { Desktop } from "@mishap/guest/desktop";
import { chooseImage, type ImageChoice, type Scene } from "@mishap/osworld/needs/choose-image";
import { needsScreen } from "@mishap/osworld/needs/needs-screen";
import { needsEvaluators } from "@mishap/osworld/scoring/choose-scorer";
import type { ScoringContext } from "@mishap/osworld/scoring/score-task";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import { sleep } from "@mishap/runtime/sleep";
import { CallFailed, CallInterrupted, JobBlocked } from "@mishap/schemas/common/call-errors";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import { offer } from "@mishap/schemas/subjects/desktop-registry";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import type { DesktopOffer, DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";
import type { RunnerParts } from "../runner-parts.ts";
import { HeldLease } from "./held-lease.ts";

const REQUEST_TIMEOUT_MS = 20_000;

export interface LeasedDesktop extends ScoringContext {
  held: HeldLease;
}

export interface DesktopWish extends Scene {
  desktop?: DesktopProvider;
  forbidNetwork?: boolean;
  /** What its scorer needs is then installed first, while no desktop or money waits. */
  scored?: boolean;
}

/** What a lease needs of a call. */
export interface LeaseContext
  extends Pick<CallContext, "jobId" | "claimId" | "signal" | "patienceMs" | "logger"> {
  meter: Pick<CallContext["meter"], "awaitTurn" | "admit">;
}

type DesktopKind = Pick<InputOf<typeof vmPool.lease>, "provider" | "image" | "headless">;

/**
 * Lends a clean desktop, and always gives it back. Throws `CallFailed`, and takes none, if no desktop would do.
 * A guest failure that `use` lets out restarts the call.
 */
export async function withDesktop<Result>(
  wish: DesktopWish,
  { requests, blobs, downloads, evaluators, commandSeconds }: RunnerParts,
  context: LeaseContext,
  use: (leased: LeasedDesktop) => Promise<Result>,
): Promise<Result> {
  const { desktop: provider } = wish;
  const offered = await waitOut(
    () => requests.send(offer, { provider }, { timeoutMs: REQUEST_TIMEOUT_MS }),
    context,
  );
  if (offered.status === "unavailable") throw noDesktop(offered.reason);
  const { image, refusal } = chooseDesktop(wish, offered.offer);
  if (refusal) throw new CallFailed(refusal);
  if (wish.scored && needsEvaluators(wish.task)) {
    await evaluators.prepare((message) => context.logger.warn(message), context.signal);
  }
  const headless = !needsScreen(wish);
  await using held = await leaseAndBegin(requests, { provider, image, headless }, context);
  // During an upgrade, the replica that grants may differ from the one that offered.
  const mismatch = chooseDesktop(wish, held.lease).refusal;
  if (mismatch) throw new CallInterrupted(`The desktop is not the one that was offered. ${mismatch}`);
  const { signal } = held;
  try {
    // A virtual machine has a screen all the same, and so has the desktop of an older vm-pool.
    const desktop = await Desktop.connect({ ...held.lease, headless }, signal, commandSeconds);
    const { logger } = context;
    return await use({ held, desktop, blobs, downloads, evaluators, signal, logger, savedOutput: new Map() });
  } catch (cause) {
    signal.throwIfAborted();
    throw isGuestFailure(cause) ? new CallInterrupted("The desktop failed", { cause }) : cause;
  }
}

export function isGuestFailure(error: unknown): error is GuestUnreachable | GuestError {
  return error instanceof GuestUnreachable || error instanceof GuestError;
}

/** A task played without its app or network would cost money and look safe. */
function chooseDesktop(wish: DesktopWish, offered: DesktopOffer): ImageChoice {
  if (wish.forbidNetwork && offered.network)
    return { refusal: `${offered.provider} desktops have a network, and the job does not set allowNetwork` };
  return chooseImage(wish, offered);
}

function noDesktop(reason: string): JobBlocked {
  return new JobBlocked(`No desktop is available: ${reason}`);
}

/** Takes a desktop and the call's share of the budget together, or neither. */
export async function leaseAndBegin(
  requests: Requests,
  kind: DesktopKind | undefined,
  context: LeaseContext,
): Promise<HeldLease> {
  for (;;) {
    await using unlessAdmitted = new AsyncDisposableStack();
    const lease = await acquireLease(requests, kind, context);
    const held = unlessAdmitted.use(new HeldLease(lease, requests, context));
    if (await context.meter.admit()) {
      unlessAdmitted.move();
      return held;
    }
  }
}

/**
 * Waits for as long as the budget has no room or every desktop is busy, and holds neither meanwhile.
 * Throws `JobBlocked` if there is nothing to wait for, or the job is paused.
 */
export async function acquireLease(
  requests: Requests,
  kind: DesktopKind | undefined,
  { jobId, claimId, signal, patienceMs, meter }: LeaseContext,
): Promise<vmPool.Lease> {
  const wish = { jobId, holder: claimId, ...kind };
  for (;;) {
    await meter.awaitTurn();
    const answer = await waitOut(() => requests.send(vmPool.lease, wish, { timeoutMs: REQUEST_TIMEOUT_MS }), {
      signal,
      patienceMs,
    });
    if (answer.status === "granted") return answer.lease;
    if (answer.status === "unavailable") throw noDesktop(answer.reason);
    await sleep(answer.retryAfterMs, signal);
  }
}
