import type { Bus } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import * as subjects from "@mishap/schemas/subjects/coordinator";
import { CALL_FINISHED } from "@mishap/schemas/subjects/coordinator";
import type { Database } from "../../store/database/tables.ts";
import { addLiveSteps } from "../../store/episodes/episode-writes.ts";
import { pauseRunningJob } from "../../store/jobs/job-status.ts";
import type { JobWriter, Operation } from "../../store/transactions/job-writer.ts";
import { JobNotFound, withJob } from "../../store/transactions/with-job.ts";
import { admitCalls, giveTurns } from "../money/admit-calls.ts";
import type { ConcurrencyLimit } from "../money/model-limits.ts";
import { ModelQueues } from "../money/model-queues.ts";
import { openReservations } from "../money/open-reservations.ts";
import { settleReservations } from "../money/settle-reservations.ts";
import { claimCalls } from "./claim-calls.ts";
import { claimExtender } from "./claim-extender.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { endAttempts } from "./end-attempts.ts";
import { onClaimedCalls } from "./open-calls.ts";
import { announceWait } from "./outages.ts";

interface AnswerParts {
  db: Database;
  writer: JobWriter;
  dispatcher: Dispatcher;
  leaseMs: number;
}

type WorkerRequest = { jobId?: string } & ({ callId: string } | { reservationId: string });

const WITHDRAWN: subjects.Grant = { status: "cancel" };
const ASK_AGAIN: subjects.Grant = { status: "wait", ms: 0 };

const reportSteps = onClaimedCalls<InputOf<typeof subjects.step>, void>(async (job, reports) => {
  await addLiveSteps(job, new Map(reports.map(({ claimId, step }) => [claimId, step])));
  return reports.map(() => undefined);
});

const completeCalls = onClaimedCalls(endAttempts<InputOf<typeof subjects.complete>>);

/** The coordinator's side of the worker protocol. Any replica can answer any request. */
export function answerWorkers(
  bus: Bus,
  { db, writer, dispatcher, leaseMs }: AnswerParts,
  modelConcurrency: ConcurrencyLimit,
): RunningService {
  const { requests } = bus;
  const claims = claimCalls(leaseMs);
  const extendClaim = claimExtender(db, leaseMs);
  const reservations = openReservations(modelConcurrency);
  const modelQueues = new ModelQueues();

  /** Gives undefined if the job is gone. */
  async function write<Request extends WorkerRequest, Result>(
    operation: Operation<Request, Result>,
    request: Request,
  ): Promise<Result | undefined> {
    const jobId = request.jobId ?? (await findJob(db, request));
    if (jobId === undefined) return undefined;
    return writer.write(jobId, operation, request).catch((error) => {
      if (error instanceof JobNotFound) return undefined;
      throw error;
    });
  }

  return together(
    requests.answer(subjects.claim, async (claim) => {
      const granted = await write(claims, claim);
      if (!granted) return { status: "refused" as const };
      const { call, backlog, ...grant } = granted;
      if (backlog) dispatcher.topUp(call.job_id);
      return grant;
    }),
    requests.answer(subjects.heartbeat, async (claim) => ({
      order: (await extendClaim(claim)) ? ("continue" as const) : ("cancel" as const),
    })),
    requests.answer(subjects.step, async (report) => {
      await write(reportSteps, report);
      return {};
    }),
    requests.answer(subjects.complete, async (report) => {
      const ended = await write(completeCalls, report);
      if (ended?.finished) bus.notify(CALL_FINISHED, `${ended.call.job_id} ${report.callId}`);
      else if (ended) dispatcher.topUp(ended.call.job_id);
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
    requests.answer(subjects.turn, async (request) => (await write(giveTurns, request)) ?? WITHDRAWN),
    requests.answer(subjects.admit, async (request) => (await write(admitCalls, request)) ?? WITHDRAWN),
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

/** For a worker that does not name the job. */
async function findJob(db: Database, request: WorkerRequest): Promise<string | undefined> {
  const owner =
    "callId" in request
      ? db.selectFrom("calls").select("job_id").where("id", "=", request.callId)
      : db.selectFrom("reservations").select("job_id").where("id", "=", request.reservationId);
  return (await owner.executeTakeFirst())?.job_id;
}
