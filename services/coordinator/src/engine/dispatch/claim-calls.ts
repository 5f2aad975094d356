import type { OutputOf } from "@mishap/schemas/subjects/contract";
import type { claim as claimContract } from "@mishap/schemas/subjects/coordinator";
import { type Claim, type Claimed, extendClaims, markClaimed } from "../../store/calls/claims.ts";
import { unpublish } from "../../store/calls/tickets.ts";
import { Batcher } from "../../store/database/batcher.ts";
import type { Database } from "../../store/database/tables.ts";
import type { Operation } from "../../store/transactions/job-writer.ts";
import type { CallHooks } from "./call-hooks.ts";
import { onOpenCalls, type WithCall } from "./open-calls.ts";

type Granted = Extract<OutputOf<typeof claimContract>, { status: "granted" }> & Claimed;

/** A refused claim gives undefined. */
export function claimCalls(hooks: CallHooks, leaseMs: number): Operation<Claim, Granted | undefined> {
  const heartbeatMs = Math.min(leaseMs / 5, 3000);
  const isRepeated = ({ call, claimId }: WithCall<Claim>): boolean => call.claim_id === claimId;
  return onOpenCalls(
    (call, { claimId }) => call.status !== "claimed" || call.claim_id === claimId,
    async (job, claims) => {
      const { granted = [], held = [] } = Object.groupBy(claims, (claim) =>
        job.status === "running" || isRepeated(claim) ? "granted" : "held",
      );
      // The workers drop these tickets, so resuming must publish others.
      if (held.length > 0) await unpublish(job, held);
      if (granted.length === 0) return claims.map(() => undefined);

      const booked = granted.map((claim) => ({ ...claim, account: hooks.accountOf(claim) }));
      const claimed = await markClaimed(job, booked, leaseMs);
      const begun = granted
        .filter((claim) => !isRepeated(claim))
        .map((claim) => ({ ...claim, input: claimed.get(claim.callId)?.input }));
      await hooks.began(job, begun);
      const prices = job.settings.prices ?? {};
      return claims.map(({ call }): Granted | undefined => {
        const own = claimed.get(call.id);
        return own && { status: "granted", name: call.name, prices, heartbeatMs, ...own };
      });
    },
  );
}

/** Gives a function that extends a claim and says whether it still holds. */
export function claimExtender(db: Database, leaseMs: number): (claim: Claim) => Promise<boolean> {
  // A statement that held some rows and waited for others could deadlock, so a claim waits only alone.
  const batches = new Batcher((claims: Claim[]) => extendClaims(db, claims, leaseMs, "skip"));
  return async (claim) =>
    (await batches.add(claim)) || (await extendClaims(db, [claim], leaseMs, "wait")).includes(true);
}
