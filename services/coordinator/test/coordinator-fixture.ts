import { freePort } from "@mishap/test/support/free-port";
import { startPostgres } from "@mishap/test/support/postgres";
import { testApi } from "@mishap/test/support/test-api";
import { startTestBus } from "@mishap/test/support/test-bus";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { main } from "../src/main.ts";
import { startScriptedWorkers } from "./scripted-workers.ts";

export const task = { id: "t", instruction: "File the report." };
export const runJob = { kind: "run", tasks: [task], agent: "control/careful" };

/** A coordinator on a real database and NATS server, shared by the tests of one file or block. */
export function useCoordinator(engine = "PostgreSQL", settings = {}, { patienceMs, renderReport } = {}) {
  const fixture = {};
  const cleanUp = new AsyncDisposableStack();

  beforeAll(async () => {
    const context = cleanUp.use(await startTestBus(patienceMs));
    const postgres = engine === "PostgreSQL" ? cleanUp.use(await startPostgres()) : undefined;
    const env = {
      MISHAP_TOKEN: "secret",
      MISHAP_PORT: String(await freePort()),
      MISHAP_DATA_DIR: context.folder,
      DATABASE_URL: await postgres?.createDatabase(),
      ...settings,
    };
    const start = (overrides = {}) => main({ ...context, renderReport, env: { ...env, ...overrides } });
    let coordinator = await start();
    cleanUp.defer(() => coordinator.stop());
    Object.assign(fixture, context, {
      postgres,
      databaseUrl: env.DATABASE_URL,
      api: testApi(coordinator.url, "secret"),
      workers: startScriptedWorkers(context.bus),
      startReplica: () => start({ MISHAP_PORT: "0" }),
      async restart(meanwhile = async () => {}) {
        await coordinator.stop();
        await meanwhile();
        coordinator = await start();
      },
    });
    cleanUp.defer(() => fixture.workers.stop());
  });

  beforeEach(() => {
    fixture.workers.script = {};
    fixture.workers.calls.length = 0;
  });
  afterAll(() => cleanUp.disposeAsync());
  return fixture;
}
