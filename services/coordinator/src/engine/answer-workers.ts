import type { Bus } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import * as subjects from "@mishap/schemas/subjects/coordinator";
import type { Claim } from "../store/calls/claims.ts";
import { pauseRunningJob } from "../store/jobs/job-status.ts";
import type { Operation } from "../store/transactions/job-writer.ts";
import { JobNotFound, type LockedJob, withJob } from "../store/transactions/with-job.ts";
import type { CallHooks } from "./dispatch/call-hooks.ts";
import { claimCalls, claimExtender } from "./dispatch/claim-calls.ts";
import { announceWait, endAttempts } from "./dispatch/end-attempts.ts";
import { onClaimedCalls, type WithCall, type Write } from "./dispatch/open-calls.ts";
import type { EngineParts } from "./journal.ts";
import { type ConcurrencyLimit, ModelQueues } from "./money/model-limits.ts";
import { openReservations, type Purse } from "./money/open-reservations.ts";
import { settleReservations } from "./money/settle-reservations.ts";

/** Who may have a job's money, which depends on what its calls mean. */
export interface Budget {
  /** Whether each call could begin. Nothing is set aside for it. */
  giveTurns: Write<Claim, subjects.Grant>;
  admit: Write<Claim, subjects.Grant>;
  purse(job: LockedJob): Purse;
}

const WITHDRAWN: subjects.Grant = { status: "cancel" };
const ASK_AGAIN: subjects.Grant = { status: "wait", ms: 0 };

/** The coordinator's side of the worker protocol. Any replica can answer any request. */
export function answerWorkers(
  bus: Bus,
  { db, writer, dispatcher, leaseMs, modelConcurrency }: EngineParts & { modelConcurrency: ConcurrencyLimit },
  hooks: CallHooks,
  budget: Budget,
): RunningService {
  const { requests } = bus;
  const claims = claimCalls(hooks, leaseMs);
  const extendClaim = claimExtender(db, leaseMs);
  const progress = onClaimedCalls((job, reports: WithCall<InputOf<typeof subjects.step>>[]) =>
    hooks.progressed(job, reports).then(() => reports),
  );
  const endings = onClaimedCalls((job, reports: WithCall<InputOf<typeof subjects.complete>>[]) =>
    endAttempts(job, hooks, reports),
  );
  const turns = onClaimedCalls(budget.giveTurns);
  const admissions = onClaimedCalls(budget.admit);
  const reservations = {
    ...onClaimedCalls((job, asked: WithCall<InputOf<typeof subjects.reserve>>[]) =>
      openReservations(job, asked, budget.purse(job), modelConcurrency),
    ),
    last: true,
  };
  const modelQueues = new ModelQueues();

  /** Gives undefined if the job is gone. */
  function write<Request, Result>(
    operation: Operation<Request, Result>,
    request: Request & { jobId: string },
  ): Promise<Result | undefined> {
    return writer.write(request.jobId, operation, request).catch((error) => {
      if (error instanceof JobNotFound) return undefined;
      throw error;
    });
  }

  return together(
    requests.answer(subjects.claim, async (claim) => {
      const granted = await write(claims, claim);
      if (!granted) return { status: "refused" as const };
      const { backlog, ...grant } = granted;
      if (backlog) dispatcher.topUp(claim.jobId);
      return grant;
    }),
    requests.answer(subjects.heartbeat, async (claim) => ({
      order: (await extendClaim(claim)) ? ("continue" as const) : ("cancel" as const),
    })),
    requests.answer(subjects.step, async (report) => {
      await write(progress, report);
      return {};
    }),
    requests.answer(subjects.complete, async (report) => {
      const finished = await write(endings, report);
      if (finished) bus.notify(subjects.CALL_FINISHED, `${report.jobId} ${report.callId}`);
      else if (finished === false) dispatcher.topUp(report.jobId);
      return {};
    }),
    requests.answer(subjects.waiting, async ({ jobId, reason }) => {
      await withJob(db, jobId, async (job) => announceWait(job, reason));
      return {};
    }),
    requests.answer(subjects.pause, async ({ jobId, reason }) => {
      await pauseRunningJob(db, jobId, reason);
      return {};
    }),
    requests.answer(subjects.turn, async (request) => (await write(turns, request)) ?? WITHDRAWN),
    requests.answer(subjects.admit, async (request) => (await write(admissions, request)) ?? WITHDRAWN),
    requests.answer(subjects.reserve, async (request) => {
      let decision = await write(reservations, request);
      if (decision?.status === "busy") {
        await modelQueues.wait(request.model);
        decision = await write(reservations, request);
      }
      return decision?.status === "busy" ? ASK_AGAIN : (decision ?? WITHDRAWN);
    }),
    requests.answer(subjects.settle, async (request) => {
      const model = await write(settleReservations, request);
      if (model) modelQueues.wakeOne(model);
      return {};
    }),
  );
}
