import type { Outcome } from "@mishap/schemas/common/outcome";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { CallEnding, complete, step } from "@mishap/schemas/subjects/coordinator";
import type { Call, Claim } from "../../store/calls/claims.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import type { WithCall } from "./open-calls.ts";

/** How an attempt ended, with its output as far as it got. */
export interface EndedAttempt extends Pick<InputOf<typeof complete>, "attempt"> {
  call: Call;
  /** A worker's own report, or `expired` when it fell silent, or `postponed` when it must give way to other work. */
  ending: CallEnding | { status: "expired" | "postponed"; reason: string };
}

/**
 * What calls mean, which the engine does not know. A hook runs behind the fence, in the transaction that changes the
 * call, and sees the call as it was before.
 */
export interface CallHooks {
  /** What the cost of an attempt is booked to. */
  accountOf(claim: WithCall<Claim>): string | null;
  /** A call that still has a claim was taken from a worker that fell silent. */
  began(job: LockedJob, claims: WithCall<Claim & { input: unknown }>[]): Promise<void>;
  progressed(job: LockedJob, reports: InputOf<typeof step>[]): Promise<void>;
  /** The attempt has lost its claim, and the call will be tried again. */
  dropped(job: LockedJob, ended: EndedAttempt, reason: string): Promise<void>;
  /** Whether what looks like an outage is this call's alone. */
  failsAlone(job: LockedJob, ended: EndedAttempt, wasResumed: boolean): Promise<boolean>;
  /** The outcome of a call that has no tries left. */
  giveUp(ended: EndedAttempt, reason: string): Outcome<unknown>;
  /** Gives what the journal is to keep of each outcome. */
  finished(job: LockedJob, outcomes: Map<Call, Outcome<unknown>>): Promise<Map<Call, Outcome<unknown>>>;
}
