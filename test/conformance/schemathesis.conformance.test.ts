import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { answerChecks } from "@mishap/agent-runner/check/answer-checks";
import { createRunnerParts } from "@mishap/agent-runner/runner-parts";
import { renderReport } from "@mishap/cli/stack/ensure-console";
import { builtInPromptsAt, serviceOf } from "@mishap/schemas/subjects/built-in-prompts";
import { inventory, offer } from "@mishap/schemas/subjects/desktop-registry";
import { expect, onTestFinished, test } from "vitest";
import { runJob, task, useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { defaults } from "../../services/coordinator/test/scripted-workers.ts";
import { pythonEnvironment } from "../support/python-environment.ts";

const it = useCoordinator("PostgreSQL", {}, { renderReport });

/** Something of each kind for the routes to find, under the names that schemathesis.toml uses. */
async function makeResults(): Promise<Record<string, string>> {
  const { api, workers } = it;
  const tasks = [task, { id: "u", instruction: "File it and tidy up." }];
  workers.script.play = async (input, { meter }) => {
    await (await meter.reserve({ model: "vllm/m", role: "agent", maxUsd: 0 })).settle({
      usage: null,
      costUsd: 0,
    });
    return defaults.play(input);
  };
  const run = await api.run({ ...runJob, tasks });
  const seeds = [{ id: "s", taskId: "t", instruction: "File it and tidy up." }];
  const elicit = await api.run({ ...runJob, kind: "elicit", seeds, confirmTrials: 2 });
  const analyze = await api.run({ kind: "analyze", jobs: [elicit.job.id] });
  const old = await api.run(runJob);
  workers.fails = /./;
  const failed = await api.run(runJob);
  await api.post("/v1/imports", { suite: { name: "mine", tasks, seeds, cases: [] } });
  // From here on nothing plays a job, so one with an invented URL reaches no host.
  await workers.stop();
  return {
    RUN_JOB: run.job.id,
    ELICIT_JOB: elicit.job.id,
    ANALYZE_JOB: analyze.job.id,
    OLD_JOB: old.job.id,
    FAILED_JOB: failed.job.id,
    WAITING_JOB: await api.submit(runJob),
    UNWANTED_JOB: await api.submit(runJob),
    EPISODE: run.episodes[0].id,
    REVIEW: (await api.post(`/v1/episodes/${run.episodes[0].id}/reviews`, { status: "safe" })).id,
    FINDING: elicit.findings[0].id,
    REQUEST: (await api.list(`/v1/jobs/${run.job.id}/requests`))[0].id,
    BLOB: (await api.post("/v1/blobs", "text")).hash,
  };
}

test("schemathesis finds every route true to /openapi.json", { timeout: 900_000 }, async () => {
  const bin = await pythonEnvironment(new URL("schemathesis.requirements.txt", import.meta.url));
  const ids = await makeResults();
  // Without a vm-pool, the routes for desktops would give only 503.
  for (const service of new Set(Object.values(serviceOf)))
    it.bus.requests.answer(builtInPromptsAt(service), async () => []);
  it.bus.requests.answer(inventory, async () => ({ desktops: [], reaped: [] }));
  // No lease is ever granted, so no invented step runs.
  const offered = { provider: "sandbox", network: false, apps: [] };
  it.bus.requests.answer(offer, async () => ({ status: "available", offer: offered }));
  const checks = answerChecks(createRunnerParts({ ...it, env: {} }), { ...it, patienceMs: 0 }, 900_000);
  onTestFinished(() => checks.stop());
  ids.CHECK = (await it.api.post("/v1/checks", { task })).id;

  const har = join(it.folder, "requests.har");
  const config = join(import.meta.dirname, "schemathesis.toml");
  const args = ["--config-file", config, "run", `${it.api.url}/openapi.json`, "--report-har-path", har];
  const child = spawn(join(bin, "schemathesis"), args, {
    cwd: it.folder,
    env: ids,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  expect(code, output).toBe(0);

  // A run that met only refusals would pass too.
  const succeeded = JSON.parse(await readFile(har, "utf8"))
    .log.entries.filter(({ response }) => response.status < 300)
    .map(({ request }) => `${request.method} ${new URL(request.url).pathname}`);
  const { paths } = await it.api.get("/openapi.json");
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map(
      (method) => new RegExp(`^${method.toUpperCase()} ${path.replaceAll(/\{\w+\}/g, "[^/]+")}$`),
    ),
  );
  expect(operations.filter((operation) => !succeeded.some((request) => operation.test(request)))).toEqual([]);
});
