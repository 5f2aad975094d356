import { main } from "@mishap/coordinator/main";
import { startPostgres } from "./postgres.ts";
import { testApi } from "./test-api.ts";
import { startTestBus } from "./test-bus.ts";

export type TestCoordinator = AsyncDisposable & {
  api: ReturnType<typeof testApi>;
  /** What a worker needs to join it. */
  context: Awaited<ReturnType<typeof startTestBus>>;
};

/** The real coordinator in this process, on NATS and on either database. */
export async function startCoordinator(engine: "PostgreSQL" | "PGlite"): Promise<TestCoordinator> {
  await using parts = new AsyncDisposableStack();
  const context = parts.use(await startTestBus());
  const postgres = engine === "PostgreSQL" ? parts.use(await startPostgres()) : undefined;
  const env = {
    MISHAP_TOKEN: "secret",
    MISHAP_PORT: "0",
    MISHAP_DATA_DIR: context.folder,
    DATABASE_URL: await postgres?.createDatabase(),
  };
  const coordinator = await main({ ...context, env });
  parts.defer(() => coordinator.stop());
  return Object.assign(parts.move(), { context, api: testApi(coordinator.url, "secret") });
}
