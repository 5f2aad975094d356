import { sql } from "kysely";
import { Batcher } from "../../store/database/batcher.ts";
import { fromNow, givenRows } from "../../store/database/fragments.ts";
import type { Database } from "../../store/database/tables.ts";
import type { Claim } from "./open-calls.ts";

/** Gives a function that extends a claim and says whether it still holds. It never waits for the job's row. */
export function claimExtender(db: Database, leaseMs: number): (claim: Claim) => Promise<boolean> {
  async function extend(claims: Claim[], whenLocked: "skip locked" | ""): Promise<boolean[]> {
    const given = givenRows(
      { id: "text", claim_id: "text" },
      claims.map(({ callId, claimId }) => ({ id: callId, claim_id: claimId })),
    );
    const { rows } = await sql<{ id: string; claim_id: string }>`
      update calls set status = 'claimed', claimed_until = ${fromNow(leaseMs)}
      where id = any(array(
        select id from calls join ${given} using (id, claim_id)
        where status != 'done' for update of calls ${sql.raw(whenLocked)}
      ))
      returning id, claim_id
    `.execute(db);
    const holders = new Map(rows.map(({ id, claim_id }) => [id, claim_id]));
    return claims.map(({ callId, claimId }) => holders.get(callId) === claimId);
  }

  // A statement that held some rows and waited for others could deadlock, so a claim waits only alone.
  const batches = new Batcher((claims: Claim[]) => extend(claims, "skip locked"));
  return async (claim) => (await batches.add(claim)) || (await extend([claim], "")).includes(true);
}
