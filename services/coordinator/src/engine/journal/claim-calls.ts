import { play } from "@mishap/schemas/subjects/agent-runner";
import type { OutputOf } from "@mishap/schemas/subjects/contract";
import type { claim as claimContract } from "@mishap/schemas/subjects/coordinator";
import { sql } from "kysely";
import { anyOf, fromNow, givenRows } from "../../store/database/fragments.ts";
import { abandonEpisode, startEpisodes } from "../../store/episodes/episode-writes.ts";
import type { Operation } from "../../store/transactions/job-writer.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { type Claim, onOpenCalls, type WithCall } from "./open-calls.ts";

interface Claimed {
  input: unknown;
  /** Other calls of the subject wait for room in its window. */
  backlog: boolean;
}

type Granted = WithCall<Extract<OutputOf<typeof claimContract>, { status: "granted" }> & Claimed>;

/** A refused claim gives undefined. */
export function claimCalls(leaseMs: number): Operation<Claim, Granted | undefined> {
  const heartbeatMs = Math.min(leaseMs / 5, 3000);
  return onOpenCalls(
    (call, { claimId }) => call.status !== "claimed" || call.claim_id === claimId,
    async (job, claims) => {
      const mayRun = (claim: WithCall<Claim>): boolean => job.status === "running" || isRepeated(claim);
      const { granted = [], held = [] } = Object.groupBy(claims, (each) =>
        mayRun(each) ? "granted" : "held",
      );
      if (held.length > 0) await unpublish(job, held);
      if (granted.length === 0) return claims.map(() => undefined);

      const claimed = await markClaimed(job, granted, leaseMs);
      const plays = granted.filter((claim) => claim.call.subject === play.subject && !isRepeated(claim));
      for (const { call } of plays)
        if (call.claim_id) await abandonEpisode(job, call.claim_id, "The runner stopped answering");
      await startEpisodes(
        job,
        plays.map(({ callId, claimId }) => ({
          id: claimId,
          callId,
          input: play.input.parse(claimed.get(callId)?.input),
        })),
      );
      const prices = job.settings.prices ?? {};
      return claims.map(({ call }): Granted | undefined => {
        const own = claimed.get(call.id);
        return own && { status: "granted", name: call.name, prices, heartbeatMs, call, ...own };
      });
    },
  );
}

function isRepeated({ call, claimId }: WithCall<Claim>): boolean {
  return call.claim_id === claimId;
}

/** The workers drop these tickets, so resuming must publish others. */
async function unpublish(job: LockedJob, claims: Claim[]): Promise<void> {
  const ids = claims.map(({ callId }) => callId);
  await job.db.updateTable("calls").set({ published_at: null }).where("id", "=", anyOf(ids)).execute();
}

async function markClaimed(job: LockedJob, claims: Claim[], leaseMs: number): Promise<Map<string, Claimed>> {
  const given = givenRows(
    { id: "text", claim_id: "text" },
    claims.map(({ callId, claimId }) => ({ id: callId, claim_id: claimId })),
  );
  const { rows } = await sql<Claimed & { id: string }>`
    update calls set
      status = 'claimed', claim_id = given.claim_id, claimed_until = ${fromNow(leaseMs)},
      episode_id = case subject when ${play.subject} then given.claim_id else episode_id end
    from ${given} where calls.id = given.id
    returning calls.id, input, (
      select seq from calls other
      where job_id = ${job.id} and subject = calls.subject and status = 'pending' and published_at is null
      order by seq limit 1
    ) is not null as backlog
  `.execute(job.db);
  return new Map(rows.map(({ id, ...claimed }) => [id, claimed]));
}
