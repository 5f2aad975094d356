import { randomUUID } from "node:crypto";
import { errorMessage } from "@mishap/runtime/error-message";
import { sleep } from "@mishap/runtime/sleep";
import { CallInterrupted, JobBlocked } from "@mishap/schemas/common/call-errors";
import type { Meter, Price, Settlement } from "@mishap/schemas/jobs/spending";
import { admit, type Grant, reserve, settle, turn } from "@mishap/schemas/subjects/coordinator";
import { startModelSpan } from "./model-span.ts";
import type { Requests } from "./requests.ts";

interface MeterParts {
  requests: Requests;
  claim: { jobId: string; callId: string; claimId: string };
  prices: Record<string, Price>;
  /** Ends the wait for a grant. */
  signal: AbortSignal;
  /** Ends the effort to settle, which outlasts a cancelled call because the money is spent. */
  shutdown: AbortSignal;
}

/** Keeps one budget and one rate limit for all replicas, by asking the coordinator. */
export function coordinatorMeter({ requests, claim, prices, signal, shutdown }: MeterParts): Meter {
  /** Settlements that the coordinator failed to take, by reservation. Theirs stay open meanwhile. */
  const owed = new Map<string, Settlement>();

  async function pay(reservationId: string, settlement: Settlement): Promise<void> {
    try {
      await requests.insist(settle, { ...settlement, jobId: claim.jobId, reservationId }, shutdown);
      owed.delete(reservationId);
    } catch (error) {
      owed.set(reservationId, settlement);
      throw error;
    }
  }

  /** A call that must wait may be waiting for its own open reservations, and would wait for ever. */
  async function payWhatIsOwed(): Promise<void> {
    await Promise.all([...owed].map((debt) => pay(...debt))).catch((error) => {
      throw new JobBlocked(`Mishap could not record the cost of a request: ${errorMessage(error)}`);
    });
  }

  async function obtain(ask: () => Promise<Grant>): Promise<void> {
    for (;;) {
      signal.throwIfAborted();
      const grant = unlessRefused(await ask());
      if (grant.status === "granted") return;
      await payWhatIsOwed();
      await sleep(grant.ms, signal);
    }
  }

  return {
    prices,
    awaitTurn: () => obtain(() => requests.insist(turn, claim, signal)),
    admit: async () => unlessRefused(await requests.insist(admit, claim, signal)).status === "granted",
    async reserve(request) {
      const reservationId = randomUUID();
      await obtain(() => requests.insist(reserve, { ...claim, ...request, reservationId }, signal));
      const endSpan = startModelSpan(request.model, request.role);
      return {
        async settle(settlement) {
          endSpan(settlement);
          await pay(reservationId, settlement);
        },
      };
    },
  };
}

function unlessRefused(grant: Grant): Grant & { status: "granted" | "wait" } {
  if (grant.status === "blocked") throw new JobBlocked(grant.reason);
  if (grant.status === "cancel") throw new CallInterrupted("The call was withdrawn");
  return grant;
}
