import type { ServiceContext } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import type { RenderReport } from "@mishap/results/report";
import { repeat } from "@mishap/runtime/repeat";
import type { FastifyInstance } from "fastify";
import { buildApi } from "./api/build-api.ts";
import { answerWorkers } from "./engine/answer-workers.ts";
import { Dispatcher } from "./engine/dispatch/dispatcher.ts";
import { expireClaims } from "./engine/dispatch/end-attempts.ts";
import type { ConcurrencyLimit } from "./engine/money/model-limits.ts";
import { episodeBudget } from "./jobs/budget/episode-budget.ts";
import { collectBlobs } from "./jobs/control/collect-blobs.ts";
import { answerPools } from "./jobs/drive/answer-pools.ts";
import { driveJobs } from "./jobs/drive/drive-jobs.ts";
import { episodeCalls } from "./jobs/episode-calls.ts";
import type { OpenDatabase } from "./store/database/open-postgres.ts";
import { releaseAllJobs } from "./store/jobs/job-leases.ts";
import { JobWriter } from "./store/transactions/job-writer.ts";

const BLOB_COLLECTION_MS = 60_000;
const END_OF_TIME = new Date("9999-01-01");

interface CoordinatorParts extends Omit<ServiceContext, "env"> {
  database: OpenDatabase;
  token: string;
  consoleFolder?: string;
  renderReport: RenderReport;
  leaseMs: number;
  modelConcurrency: ConcurrencyLimit;
  /** Serve the API, but let no job make progress. */
  holdJobs: boolean;
}

export async function startCoordinator(
  parts: CoordinatorParts,
): Promise<RunningService & { api: FastifyInstance }> {
  const { database, bus, blobs, logger, leaseMs, modelConcurrency } = parts;
  const { db } = database;
  if (database.exclusive) {
    // No other coordinator can be at work, so the leases that the last one gave need not run out.
    await releaseAllJobs(db);
    await expireClaims(db, episodeCalls, END_OF_TIME);
  }
  const api = await buildApi({ db, blobs, bus, renderReport: parts.renderReport }, parts);
  const pools = answerPools(bus, db, parts);
  if (parts.holdJobs)
    return {
      api,
      stop: () =>
        api
          .close()
          .then(() => pools.stop())
          .then(database.close),
    };

  const engine = {
    db,
    logger,
    leaseMs,
    writer: new JobWriter(db),
    dispatcher: new Dispatcher(db, bus, logger),
  };
  const workers = together(
    answerWorkers(bus, { ...engine, modelConcurrency }, episodeCalls, episodeBudget),
    pools,
  );
  const jobs = driveJobs(bus, engine);
  const collecting = repeat(
    BLOB_COLLECTION_MS,
    () => collectBlobs(db, blobs),
    (err) => logger.warn({ err }, "blobs were not collected"),
  );
  return {
    api,
    async stop() {
      await api.close();
      await collecting.stop();
      await jobs.stop();
      await workers.stop();
      await engine.dispatcher.idle();
      await database.close();
    },
  };
}
