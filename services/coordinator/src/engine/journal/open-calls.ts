import type { Selectable } from "kysely";
import { anyOf } from "../../store/database/fragments.ts";
import type { Tables } from "../../store/database/tables.ts";
import type { Operation } from "../../store/transactions/job-writer.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";

const columns = [
  "id",
  "job_id",
  "name",
  "subject",
  "status",
  "claim_id",
  "episode_id",
  "interruptions",
  "errors",
] as const;

export type Call = Pick<Selectable<Tables["calls"]>, (typeof columns)[number]>;

export interface Claim {
  callId: string;
  claimId: string;
}

/** A worker's request, with the call that it is about. */
export type WithCall<Request> = Request & { call: Call };

type Write<Request, Result> = (job: LockedJob, requests: WithCall<Request>[]) => Promise<Result[]>;

/** Those of the job's calls that are not finished, by id. */
export async function lockOpenCalls(job: LockedJob, ids: string[]): Promise<Map<string, Call>> {
  // By id alone: with stale statistics, a condition on the job could be met by reading all of its calls.
  const calls = await job.db
    .selectFrom("calls")
    .select(columns)
    .where("id", "=", anyOf(ids))
    .forUpdate()
    .execute();
  const open = calls.filter((call) => call.job_id === job.id && call.status !== "done");
  return new Map(open.map((call) => [call.id, call]));
}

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
