import type { CallContext } from "@mishap/bus/call-context";
import type { Requests } from "@mishap/bus/requests";
import type { DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";
import { acquireLease } from "./acquire-lease.ts";
import { HeldLease } from "./held-lease.ts";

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
