import { setMaxListeners } from "node:events";
import type { Bus } from "@mishap/bus/bus";
import { errorMessage } from "@mishap/runtime/error-message";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { type EngineParts, JobLost, Journal } from "../../engine/journal.ts";
import { JobFailed } from "../../method/scope.ts";
import { workflows } from "../../method/workflows.ts";
import { hasClaimedCalls } from "../../store/calls/claims.ts";
import { type HeldJob, releaseJob, renewJob } from "../../store/jobs/job-leases.ts";
import { setJobStatus } from "../../store/jobs/job-status.ts";
import { whyBudgetCannotBegin } from "../estimate/least-budget.ts";
import { awaitImage } from "./await-image.ts";
import { concludeJob } from "./conclude-job.ts";
import { journalScope } from "./journal-scope.ts";

/** A job's workflow, for as long as this coordinator holds the job. */
export class JobRun {
  readonly journal: Journal;
  readonly ended: Promise<void>;
  readonly #job: HeldJob;
  readonly #bus: Bus;
  readonly #parts: EngineParts;
  readonly #stopping = new AbortController();
  #quietTicks = 0;

  constructor(job: HeldJob, bus: Bus, parts: EngineParts) {
    const { signal } = this.#stopping;
    setMaxListeners(0, signal);
    this.#job = job;
    this.#bus = bus;
    this.#parts = parts;
    this.journal = new Journal({ ...parts, jobId: job.id, holder: job.holder, signal });
    this.ended = this.#run()
      .finally(() => {
        this.stop();
        return releaseJob(parts.db, job);
      })
      .catch((error) => {
        if (!(error instanceof JobLost))
          parts.logger.warn({ err: error, jobId: job.id }, "job will be taken up again");
      });
  }

  get holder(): string {
    return this.#job.holder;
  }

  stop(): void {
    this.#stopping.abort(new JobLost());
  }

  /** Renews the lease, and makes up for lost hints and tickets. */
  async tick(): Promise<void> {
    const { db, dispatcher, leaseMs } = this.#parts;
    const status = await renewJob(db, this.#job, leaseMs);
    if (status === undefined || hasEnded(status)) return this.stop();
    await this.journal.collectAll();
    // A paused job is let go only once the results of its last calls are recorded.
    const quiet = status === "paused" && this.journal.isWaiting && !(await hasClaimedCalls(db, this.#job.id));
    this.#quietTicks = quiet ? this.#quietTicks + 1 : 0;
    if (this.#quietTicks > 2) return this.stop();
    if (status === "running") await dispatcher.recover(this.#job.id);
  }

  async #run(): Promise<void> {
    const { journal } = this;
    const { id, settings, input } = this.#job;
    await journal.write(async (job) => {
      if (job.status !== "queued") return;
      const reason = job.spentUsd === 0 ? whyBudgetCannotBegin({ settings: job.settings, input }) : undefined;
      await setJobStatus(job, reason ? "paused" : "running", reason);
    });
    try {
      const unbuilt = await awaitImage(this.#bus, { settings, input }, journal, this.#stopping.signal);
      if (unbuilt) return await journal.write((job) => setJobStatus(job, "paused", unbuilt));
      await workflows[settings.kind](journalScope(journal, this.#parts.db, id, settings), input);
      await journal.write(concludeJob);
    } catch (error) {
      if (error instanceof JobLost) throw error;
      if (error instanceof JobFailed)
        return journal.write((job) => setJobStatus(job, "failed", error.message));
      // A fault of ours must not cost the user the run, so the job stays open to a fixed version.
      this.#parts.logger.error({ err: error, jobId: id }, "workflow broke");
      const reason = `Mishap hit an internal error and kept the results so far: ${errorMessage(error)}`;
      await journal.write((job) => setJobStatus(job, "paused", reason));
    }
  }
}
