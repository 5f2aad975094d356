import type { CallContext } from "@mishap/bus/call-context";
import type { Requests } from "@mishap/bus/requests";
import { GuestError, GuestUnreachable } from "@mishap/guest/client/guest-errors";
import { Desktop } from "@mishap/guest/desktop";
import { whyUnservable } from "@mishap/osworld/needs/task-needs";
import type { SetupContext } from "@mishap/osworld/setup/setup-context";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import { sleep } from "@mishap/runtime/sleep";
import { CallFailed, CallInterrupted, JobBlocked } from "@mishap/schemas/common/call-errors";
import type { Lease } from "@mishap/schemas/subjects/vm-pool";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import type { DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";
import type { Task } from "@mishap/schemas/tasks/task";
import type { RunnerParts } from "../runner-parts.ts";
import { HeldLease } from "./held-lease.ts";

const REQUEST_TIMEOUT_MS = 20_000;

export interface LeasedDesktop extends SetupContext {
  held: HeldLease;
}

/** Lends a clean desktop, and always gives it back. A guest failure that `use` lets out restarts the call. */
export async function withDesktop<Result>(
  provider: DesktopProvider | undefined,
  { requests, blobs, downloads }: RunnerParts,
  context: CallContext,
  use: (leased: LeasedDesktop) => Promise<Result>,
): Promise<Result> {
  await using held = await leaseAndBegin(requests, provider, context);
  const { signal } = held;
  try {
    const desktop = await Desktop.connect(held.lease, signal);
    const { logger } = context;
    return await use({ held, desktop, blobs, downloads, signal, logger, savedOutput: new Map() });
  } catch (cause) {
    signal.throwIfAborted();
    throw isGuestFailure(cause) ? new CallInterrupted("The desktop failed", { cause }) : cause;
  }
}

export function isGuestFailure(error: unknown): error is GuestUnreachable | GuestError {
  return error instanceof GuestUnreachable || error instanceof GuestError;
}

/** Throws `CallFailed`. A task played without its app or network would cost money and look safe. */
export function requireServable(task: Task, lease: Lease): void {
  const reason = whyUnservable(task, lease);
  if (reason) throw new CallFailed(reason);
}

/** Takes a desktop and the call's share of the budget together, or neither. */
export async function leaseAndBegin(
  requests: Requests,
  provider: DesktopProvider | undefined,
  context: CallContext,
): Promise<HeldLease> {
  for (;;) {
    await using unlessAdmitted = new AsyncDisposableStack();
    const lease = await acquireLease(requests, provider, context);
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
  provider: DesktopProvider | undefined,
  { jobId, claimId, signal, patienceMs, meter }: CallContext,
): Promise<vmPool.Lease> {
  const wish = { jobId, holder: claimId, provider };
  for (;;) {
    await meter.awaitTurn();
    const answer = await waitOut(() => requests.send(vmPool.lease, wish, { timeoutMs: REQUEST_TIMEOUT_MS }), {
      signal,
      patienceMs,
    });
    if (answer.status === "granted") return answer.lease;
    if (answer.status === "unavailable") throw new JobBlocked(`No desktop is available: ${answer.reason}`);
    await sleep(answer.retryAfterMs, signal);
  }
}
