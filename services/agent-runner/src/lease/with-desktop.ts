import type { CallContext } from "@mishap/bus/call-context";
import { GuestError, GuestUnreachable } from "@mishap/guest/client/guest-errors";
import { Desktop } from "@mishap/guest/desktop";
import type { SetupContext } from "@mishap/osworld/setup/setup-context";
import { CallInterrupted } from "@mishap/schemas/common/call-errors";
import type { DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";
import type { RunnerParts } from "../runner-parts.ts";
import type { HeldLease } from "./held-lease.ts";
import { leaseAndBegin } from "./lease-and-begin.ts";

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
