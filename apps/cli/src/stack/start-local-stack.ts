import { join, resolve } from "node:path";
import { openBlobStore } from "@mishap/blobs/open-blob-store";
import { Bus } from "@mishap/bus/bus";
import { startEmbeddedNats } from "@mishap/bus/embedded-nats";
import type { RunningService } from "@mishap/bus/service";
import type { Environment } from "@mishap/runtime/environment";
import { readPatienceMs } from "@mishap/runtime/failures/wait-out";
import { lockFolder } from "@mishap/runtime/lock-folder";
import { createLogger } from "@mishap/runtime/logger";
import { startTracing } from "@mishap/runtime/tracing/start-tracing";
import { logFile, stackToken } from "./data-folder.ts";
import { type ServiceName, serviceNames, startService } from "./services.ts";

export interface LocalStackOptions {
  env: Environment;
  dataFolder: string;
  /** Any free one, when 0 or left out. */
  port?: number;
  /** All seven, when left out. The coordinator always runs. */
  services?: readonly ServiceName[];
}

export interface LocalStack {
  url: string;
  token: string;
  /** Aborts, with the cause, when the stack can do no more work. */
  broken: AbortSignal;
  /** Work in hand gets this long to finish; what is left goes on at the next start. */
  stop(graceMs?: number): Promise<void>;
}

/** Runs the services in this process, over their own NATS server. Throws `FolderInUse`. */
export async function startLocalStack(options: LocalStackOptions): Promise<LocalStack> {
  const { port = 0, services = serviceNames } = options;
  const dataFolder = resolve(options.dataFolder);
  // Parts stop in the reverse order of their start: workers, vm-pool, the coordinator, the bus.
  await using parts = new AsyncDisposableStack();
  let workerGraceMs = 0;

  parts.use(await lockFolder(dataFolder));
  const token = options.env.MISHAP_TOKEN?.trim() || (await stackToken(dataFolder));
  const env = {
    ...options.env,
    MISHAP_DATA_DIR: dataFolder,
    MISHAP_BLOB_DIR: join(dataFolder, "blobs"),
    MISHAP_S3_BUCKET: undefined,
    MISHAP_TOKEN: token,
    MISHAP_HOST: "127.0.0.1",
    MISHAP_PORT: String(port),
    MISHAP_ALLOW_LOOPBACK: "true",
  };
  const logger = createLogger(env, logFile(dataFolder));
  const blobs = await openBlobStore(env);
  const nats = parts.adopt(await startEmbeddedNats(join(dataFolder, "nats"), { logger }), (server) =>
    server.stop(),
  );
  parts.adopt(await startTracing(env, "mishap"), (tracing) => tracing.stop());
  const bus = parts.adopt(await Bus.connect(nats.url, blobs, logger, readPatienceMs(env)), (connection) =>
    connection.close(),
  );
  const context = { env, bus, blobs, logger };

  const { url } = parts.adopt(await startService("coordinator", context), (service) => service.stop());
  if (!url) throw new Error("The coordinator did not say where it listens");
  if (services.includes("vm-pool"))
    parts.adopt(await startService("vm-pool", context), (pool) => pool.stop());

  const workers: RunningService[] = [];
  parts.defer(async () => void (await Promise.all(workers.map((worker) => worker.stop(workerGraceMs)))));
  for (const name of services) {
    if (name !== "coordinator" && name !== "vm-pool") workers.push(await startService(name, context));
  }

  const running = parts.move();
  return {
    url,
    token,
    broken: nats.lost,
    stop(graceMs = 0) {
      workerGraceMs = graceMs;
      return running.disposeAsync();
    },
  };
}
