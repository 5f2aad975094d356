import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { answerChecks } from "@mishap/agent-runner/check/answer-checks";
import { createRunnerParts } from "@mishap/agent-runner/runner-parts";
import { offer, prepareImage } from "@mishap/schemas/subjects/desktop-registry";
import { lease } from "@mishap/schemas/subjects/vm-pool";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { task, useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { mishap, startMishap } from "../support/cli.ts";
import { until } from "../support/until.ts";

// A real coordinator and runner, with a pool whose image takes long to build and whose desktops are all taken.
const it = useCoordinator();
const pool = { progress: ["It takes 3 GB"], isBuilt: true };

beforeAll(() => {
  const { requests } = it.bus;
  const images = [{ name: "default", apps: ["os"] }];
  requests.answer(offer, async ({ provider = "sandbox" }) =>
    provider === "sandbox"
      ? { status: "available", offer: { provider, network: false, apps: ["os"], images } }
      : { status: "unavailable", reason: `${provider} is not configured` },
  );
  requests.answer(prepareImage, async () =>
    pool.isBuilt ? { status: "ready" } : { status: "unbuilt", progress: pool.progress },
  );
  requests.answer(lease, async () => ({ status: "busy", retryAfterMs: 50 }));
});

function startRunner(forgetUnreadMs?: number) {
  const runner = answerChecks(
    createRunnerParts({ ...it, env: {} }),
    { ...it, patienceMs: 60_000 },
    forgetUnreadMs,
  );
  onTestFinished(() => runner.stop());
  return runner;
}

const env = () => ({ MISHAP_URL: it.api.url, MISHAP_TOKEN: "secret" });
const upload = (file) => [{ type: "upload_file", parameters: { files: [{ path: "/tmp/a", ...file }] } }];

test.for([
  [{ task: "absent" }, 'no bundled or imported task has the id "absent"'],
  [{ task: { ...task, Config: [] } }, 'task.Config: must be spelt "config"'],
  [{ task: { ...task, home: "lived-in" } }, 'task.home: belongs under "mishap"'],
  [{ task: { ...task, config: upload({ local_path: "a.txt" }) } }, "cannot name a path on the server"],
  [{ task: { ...task, config: upload({ blob: "0".repeat(64) }) } }, "no such blob"],
  [{ task, desktop: "ec2" }, "desktop: ec2 is not configured"],
])("%j is refused", async ([body, detail]) => {
  expect((await it.api.send("POST", "/v1/checks", body)).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining(detail),
  });
});

test("with no runner, a check is put off, and an unknown one is not found", async () => {
  expect((await it.api.send("POST", "/v1/checks", { task })).status).toBe(503);
  for (const id of ["0".repeat(16), "a b.*"])
    expect((await it.api.send("GET", `/v1/checks/${encodeURIComponent(id)}`)).status).toBe(404);
});

test("a check takes an imported task and the home that is asked for, and outlives its coordinator", async () => {
  startRunner();
  await it.api.post("/v1/imports", { suite: { name: "mine", tasks: [task], seeds: [], cases: [] } });
  const { id } = await it.api.post("/v1/checks", { task: task.id, home: "lived-in" });
  await it.restart();
  expect(await it.api.get(`/v1/checks/${id}`)).toMatchObject({ status: "running", home: "lived-in" });
  expect(await it.api.post(`/v1/checks/${id}/cancel`)).toMatchObject({ status: "unfinished", notes: [] });
});

test("a check that nobody reads is forgotten", async () => {
  startRunner(1);
  const { id } = await it.api.post("/v1/checks", { task });
  await until(async () => (await it.api.send("GET", `/v1/checks/${id}`)).status === 404);
});

test("the command shows a build and a wait, and a lost runner is no fault of the task", async () => {
  const runner = startRunner();
  pool.isBuilt = false;
  await writeFile(join(it.folder, "task.json"), JSON.stringify(task));
  await using command = startMishap(it.folder, ["check", "task.json"], env());
  await command.until(() => command.output.stderr.includes("3 GB"));
  pool.progress.push("Unpacking");
  await command.until(() => command.output.stderr.includes("Unpacking"));
  pool.isBuilt = true;
  await command.until(() => command.output.stderr.includes("Waiting for a desktop"));
  await runner.stop();
  const { code, stderr } = await command.ended;
  expect(code).toBe(1);
  expect(stderr).toMatch(/t: It takes 3 GB\nt: Unpacking\nt: Waiting for a desktop\nmishap: The check/);
});

test.for([
  [["absent.yaml"], "absent.yaml: no such file"],
  [["two.json", "--out", "a.png"], "two.json has 2 tasks"],
  [["two.json", "--task-ids", "t,x"], 'has no task "x"'],
])("mishap check %j is bad input", async ([args, message]) => {
  await writeFile(join(it.folder, "two.json"), JSON.stringify([task, { ...task, id: "u" }]));
  expect(await mishap(it.folder, ["check", ...args], env())).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
