import { type Call, type Claim, lockOpenCalls } from "../../store/calls/claims.ts";
import type { Operation } from "../../store/transactions/job-writer.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";

/** A worker's request, with the call that it is about. */
export type WithCall<Request> = Request & { call: Call };

export type Write<Request, Result> = (job: LockedJob, requests: WithCall<Request>[]) => Promise<Result[]>;

/** Runs `write` on the requests whose calls are open and `accepted`. The others give undefined. */
export function onOpenCalls<Request extends Claim, Result>(
  accepted: (call: Call, request: Request) => boolean,
  write: Write<Request, Result>,
): Operation<Request, Result | undefined> {
  return {
    about: ({ callId }) => callId,
    async write(job, requests) {
      const ids = requests.map(({ callId }) => callId);
      const calls = await lockOpenCalls(job, ids);
      const open = requests.flatMap((request) => {
        const call = calls.get(request.callId);
        return call && accepted(call, request) ? [{ ...request, call }] : [];
      });
      const results = open.length > 0 ? await write(job, open) : [];
      const byCall = new Map(open.map(({ callId }, index) => [callId, results[index]]));
      return ids.map((id) => byCall.get(id));
    },
  };
}

/** The fence. An expired claim holds until another worker takes the call, so late work is not wasted. */
export function onClaimedCalls<Request extends Claim, Result>(
  write: Write<Request, Result>,
): Operation<Request, Result | undefined> {
  return onOpenCalls((call, { claimId }) => call.claim_id === claimId, write);
}
