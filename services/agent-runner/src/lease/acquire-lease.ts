import type { CallContext } from "@mishap/bus/call-context";
import type { Requests } from "@mishap/bus/requests";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import { sleep } from "@mishap/runtime/sleep";
import { JobBlocked } from "@mishap/schemas/common/call-errors";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import type { DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";

const REQUEST_TIMEOUT_MS = 20_000;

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
