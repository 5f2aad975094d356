import type { Bus } from "@mishap/bus/bus";
import type { RunningService } from "@mishap/bus/service";
import { awakeNow } from "@mishap/runtime/awake-clock";
import { errorMessage } from "@mishap/runtime/error-message";
import { repeat } from "@mishap/runtime/repeat";
import { underTraceparent } from "@mishap/runtime/tracing/spans";
import { CALL_FINISHED, JOB_CHANGED } from "@mishap/schemas/subjects/coordinator";
import pLimit from "p-limit";
import { clearUp } from "../../engine/clear-up.ts";
import type { EngineParts } from "../../engine/journal.ts";
import { excessJobs, type Share, takeJobs } from "../../store/jobs/job-leases.ts";
import { episodeCalls } from "../episode-calls.ts";
import { Colleagues } from "./colleagues.ts";
import { JobRun } from "./job-run.ts";

const TICK_MS = 1000;

/** Takes its share of the jobs that nobody holds, runs their workflows, and clears up after dead workers. */
export function driveJobs(bus: Bus, parts: EngineParts): RunningService {
  const { db, logger, leaseMs } = parts;
  const runs = new Map<string, JobRun>();
  const inTurn = pLimit(1);
  const warn = (error: unknown): void =>
    logger.warn({ reason: errorMessage(error) }, "upkeep will be tried again");

  const colleagues = new Colleagues(bus);
  const share = (): Share => ({
    holders: Array.from(runs.values(), (run) => run.holder),
    coordinators: colleagues.count() + 1,
  });
  let lastEvenAt = awakeNow();

  async function take(): Promise<void> {
    for (const job of await takeJobs(db, leaseMs, share())) {
      logger.info({ jobId: job.id }, "job taken");
      runs.get(job.id)?.stop();
      const run = underTraceparent(undefined, () => new JobRun(job, bus, parts));
      runs.set(job.id, run);
      void run.ended.then(() => runs.get(job.id) === run && runs.delete(job.id));
    }
  }

  /** A handover costs a replay, so it waits a lease for jobs to end. Their calls go on meanwhile. */
  async function handOverExcess(): Promise<void> {
    const excess = colleagues.count() > 0 ? await excessJobs(db, share()) : [];
    if (excess.length > 0 && awakeNow() - lastEvenAt < leaseMs) return;
    for (const id of excess) runs.get(id)?.stop();
    lastEvenAt = awakeNow();
  }

  async function tick(): Promise<void> {
    await Promise.all([...runs.values()].map((run) => run.tick().catch(warn)));
    await inTurn(take);
    // Only now, so that no job is left for a coordinator that cannot reach the database.
    colleagues.announce();
    await handOverExcess();
  }

  const listeners = [
    bus.listen(CALL_FINISHED, (hint) => {
      const [jobId = "", callId = ""] = hint.split(" ");
      runs.get(jobId)?.journal.collect(callId).catch(warn);
    }),
    bus.listen(JOB_CHANGED, (jobId) => void (runs.get(jobId)?.tick() ?? inTurn(take)).catch(warn)),
  ];
  void inTurn(take).catch(warn);
  // Apart, so that leases are renewed even while clearing up fails or is slow.
  const upkeep = [tick, clearUp(db, bus, episodeCalls, leaseMs)].map((task) => repeat(TICK_MS, task, warn));

  return {
    async stop() {
      await Promise.all([...upkeep, ...listeners].map((part) => part.stop()));
      await colleagues.leave();
      await inTurn(() => {});
      for (const run of runs.values()) run.stop();
      await Promise.all([...runs.values()].map((run) => run.ended));
    },
  };
}
