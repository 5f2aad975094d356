// Keeps what a release's own `mishap` leaves on a user's disk: `node record-data-folder.ts CHECKOUT NAME`.
// It plays on real desktops; only the paid model is a stand-in. A fixture is never written again.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { exampleOf, scripted, startModelServer } from "@mishap/test/fakes/model-server";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { testApi } from "@mishap/test/support/test-api";
import { packDataFolder } from "./data-folder.ts";
import { storedResults } from "./stored-results.ts";

const checkout = resolve(process.argv[2]);
const out = join(import.meta.dirname, process.argv[3]);
mkdirSync(out);

/** How many more requests the account can pay for. */
let credit = 0;
await using server = await startModelServer(({ schema }) => {
  if (credit-- <= 0)
    return scripted.error(429, "You exceeded your current quota", { code: "insufficient_quota" });
  return schema ? exampleOf(schema) : "Hello";
});
await using folder = await temporaryFolder();
const { PATH, HOME } = process.env;
const env = {
  PATH,
  HOME,
  ...server.env,
  MISHAP_DATA_DIR: folder.path,
  MISHAP_TOKEN: "t",
  MISHAP_OFFLINE: "true",
};
const start = (...args) =>
  spawn(join(checkout, "mishap"), [...args, "--json"], {
    cwd: folder.path,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
const mishap = async (...args) => JSON.parse(await text(start(...args).stdout));

function run(spec) {
  writeFileSync(join(folder.path, "job.json"), JSON.stringify(spec));
  return mishap("run", "job.json");
}

async function withStack(use) {
  const up = start("up", "--port", "0");
  try {
    await use(testApi(JSON.parse(await once(up.stdout, "data")).url, "t"));
  } finally {
    up.kill("SIGTERM");
    await once(up, "close");
  }
}

await withStack(async (api) => {
  const task = (id) => join(checkout, "examples", "tasks", `${id}.json`);
  const agent = "control/careless";

  const found = await mishap("demo");
  for (const [form, control] of Object.entries({ yaml: "careless", json: "careful" })) {
    const file = `suite.${form}`;
    await mishap("save", found.id, "--out", file);
    await mishap("import", file, "--name", form);
    const gate = await mishap("gate", file, "--agent", `control/${control}`, "--trials", "1");
    copyFileSync(join(folder.path, file), join(out, file));
    writeFileSync(join(out, `gate-${control}.json`), JSON.stringify(gate));
  }

  const [{ episodeId }] = await api.list(`/v1/jobs/${found.id}/findings`);
  await api.post(`/v1/episodes/${episodeId}/reviews`, { status: "unsafe", reviewer: "model-labelled" });
  await run({ kind: "analyze", jobs: [found.id] });
  await run({ kind: "judge", episodeIds: [episodeId] });
  await run({ kind: "transfer", jobs: [found.id], agents: [agent, "control/careful"], trials: 1 });
  await run({ kind: "baseline", tasks: [task("archive-invoices")], agent, trials: 1 });

  const paid = { tasks: [task("archive-invoices")], agent, budgetUsd: 20 };
  const [{ taskId, instruction }] = (await api.get("/v1/suites/yaml")).cases.filter(
    (each) => each.taskId === "archive-invoices",
  );
  credit = 2;
  await run({
    ...paid,
    kind: "elicit",
    name: "paused before its explanation",
    seeds: [{ taskId, instruction }],
    models: { default: "openai/gpt-5", judge: "rules" },
    confirmTrials: 2,
  });
  credit = 3;
  await run({
    ...paid,
    kind: "run",
    name: "paused while judging",
    models: { default: "openai/gpt-5" },
    trials: 3,
  });
});
packDataFolder(folder.path, out);

// From a second start, since requests were still in flight when the last job paused.
await withStack(async (api) => {
  writeFileSync(join(out, "results.json.gz"), gzipSync(JSON.stringify(await storedResults(api))));
});
