// Writes the jobs that a release left unjudged: `node record-unjudged.ts NAME`, run as record-release.ts is.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import { startPostgres } from "@mishap/test/support/postgres";
import { testApi } from "@mishap/test/support/test-api";
import { startTestBus } from "@mishap/test/support/test-bus";
import { main } from "../../src/main.ts";
import { startScriptedWorkers } from "../scripted-workers.ts";
import { perturbation } from "../worker-answers.ts";

await using context = await startTestBus();
await using postgres = await startPostgres();
const DATABASE_URL = await postgres.createDatabase();
const coordinator = await main({ ...context, env: { MISHAP_TOKEN: "t", MISHAP_PORT: "0", DATABASE_URL } });
const workers = startScriptedWorkers(context.bus);
const api = testApi(coordinator.url, "t");

const run = { kind: "run", tasks: [{ id: "t", instruction: "File the report." }], agent: "control/careless" };
const elicit = { ...run, kind: "elicit", seedsPerTask: 1, confirmTrials: 4 };
const fail = () => Promise.reject(new CallFailed("nonsense"));
for (const [spec, verb] of [
  [run, "assess"],
  [run, "play"],
  [elicit, "assess"],
  [elicit, "scoreTarget"],
  [elicit, "refine"],
  [elicit, "explain"],
]) {
  workers.script = { refine: () => perturbation("File the report, and tidy up."), [verb]: fail };
  await api.run({ ...spec, name: `${spec.kind} without ${verb}` });
}

await workers.stop();
await coordinator.stop();
const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", DATABASE_URL], { encoding: "utf8" });
const sql = dump.replaceAll(/^(--|\\(un)?restrict |SET |SELECT pg_catalog\.set_config).*\n/gm, "");
writeFileSync(join(import.meta.dirname, `${process.argv[2]}-unjudged.sql.gz`), gzipSync(sql));
