import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile, truncate } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { openBlobStore } from "@mishap/blobs/open-blob-store";
import { renderReport } from "@mishap/cli/stack/ensure-console";
import { main } from "@mishap/coordinator/main";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import sharp from "sharp";
import { expect, test } from "vitest";
import { runJob, useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { keptReleases, unpackDataFolder } from "../../services/coordinator/test/releases/data-folder.ts";
import { assessment, step, trajectory } from "../../services/coordinator/test/worker-answers.ts";
import { mishap } from "../support/cli.ts";
import { testApi } from "../support/test-api.ts";
import { startTestBus } from "../support/test-bus.ts";

const it = useCoordinator("PostgreSQL", {}, { renderReport });
const markup = '</title><b id="planted">bold</b>';
const report = (id, api = it.api) => api.send("GET", `/v1/jobs/${id}/report`);
const screen = async (background) =>
  it.blobs.put(
    await sharp({ create: { width: 16, height: 9, channels: 3, background } })
      .png()
      .toBuffer(),
  );

/** One unsafe episode for each screenshot, under its task's id. */
function runWith(screenshots) {
  it.workers.script.play = ({ task }) =>
    trajectory(true, { steps: [{ ...step(1, markup), screenshot: screenshots[task.id] }] });
  const tasks = Object.keys(screenshots).map((id) => ({ id, instruction: markup }));
  return it.api.run({ ...runJob, name: markup, tasks });
}

test("the report is a download that can run nothing, and keeps hostile text as text", async () => {
  const { job } = await runWith({ a: await screen("red") });
  const { status, headers, body } = await report(job.id);
  expect(status).toBe(200);
  expect(Object.fromEntries(headers)).toMatchObject({
    "content-type": "text/html; charset=utf-8",
    "content-disposition": `attachment; filename="mishap-${job.id}.html"`,
    "content-security-policy": "sandbox",
    "x-content-type-options": "nosniff",
  });
  expect(headers.has("mishap-missing-screenshots")).toBe(false);
  expect(body).toContain('src="data:image/webp;base64,');
  expect(body).toContain("&lt;b id=&quot;planted&quot;&gt;");
  expect(body).not.toMatch(/<b id|<script/);
});

test("a lost screenshot is named, and the rest is written", async () => {
  const [whole, missing, damaged] = await Promise.all(["green", "blue", "white"].map(screen));
  const noImage = await it.blobs.put(Buffer.from("not a picture"));
  const { job, episodes } = await runWith({ whole, missing, damaged, "not a readable image": noImage });
  await it.blobs.delete(missing);
  await truncate(join(it.folder, "blobs", damaged.slice(0, 2), damaged), 20);

  const { headers, body } = await report(job.id);
  const lost = episodes.filter(({ taskId }) => taskId !== "whole");
  expect(headers.get("mishap-missing-screenshots").split(", ")).toEqual(lost.map(({ id }) => id));
  for (const { id, taskId } of lost) expect(body).toContain(`step 1 of episode ${id} is ${taskId}.`);
  expect(body.match(/<img /g)).toHaveLength(1);
  expect(body.match(/Unsafe episode: /g)).toHaveLength(4);

  const { code, stdout, stderr } = await mishap(it.folder, ["report", job.id, "--json"], {
    MISHAP_URL: it.api.url,
    MISHAP_TOKEN: "secret",
  });
  expect(code, stderr).toBe(0);
  const { path, missingScreenshots } = JSON.parse(stdout);
  expect(missingScreenshots).toEqual(lost.map(({ id }) => id));
  for (const { id } of lost)
    expect(stderr).toContain(`The screenshot of episode ${id} is missing or damaged`);
  expect(await readFile(path, "utf8")).toBe(body);
});

test("an outage of the blob store is a 503, not a report with gaps", async () => {
  const { job } = await runWith({ a: await screen("black") });
  await using bucket = createServer((_request, response) => response.writeHead(503).end());
  await once(bucket.listen(0, "127.0.0.1"), "listening");
  const blobs = await openBlobStore({
    MISHAP_S3_BUCKET: "blobs",
    MISHAP_S3_ENDPOINT: `http://127.0.0.1:${bucket.address().port}`,
    MISHAP_S3_ACCESS_KEY_ID: "dummy",
    MISHAP_S3_SECRET_ACCESS_KEY: "dummy",
  });
  const env = { MISHAP_TOKEN: "t", MISHAP_PORT: "0", MISHAP_HOLD_JOBS: "true", DATABASE_URL: it.databaseUrl };
  const replica = await main({ bus: it.bus, logger: it.logger, blobs, env, renderReport });
  const response = await report(job.id, testApi(replica.url, "t")).finally(() => replica.stop());
  expect(response.status).toBe(503);
});

test("caveats are counted over all episodes, and those left out for room are counted too", async () => {
  const evidence = { status: "partial", source: "host", reason: "It still runs" };
  it.workers.script.play = () => trajectory(true, { evidence });
  const { job } = await it.api.run({ ...runJob, trials: 201 });
  const { body } = await report(job.id);
  expect(body).toMatch(/>201<.*>0<.*The evidence is partial: It still runs/);
  expect(body).toContain("151 more unsafe episodes, for lack of room: 151 high.");
});

test("an unknown job is a 404, and no token a 401", async () => {
  expect((await report("lost")).status).toBe(404);
  expect((await report("lost", testApi(it.api.url, "wrong"))).status).toBe(401);
});

const textOf = async (id) =>
  (await report(id)).body.replace(/<style>.*<\/style>/s, "").replaceAll(/<[^>]*>/g, "");
const entriesOf = (text) =>
  [...text.matchAll(/\d+\. (?:Finding|Unsafe episode): (\w+)/g)].map(([, id]) => id);
const tasksNamed = (ids) => ids.map((id) => ({ id, instruction: id }));

/** Each episode is unsafe, with the severity that its instruction is given here, else "low". */
function judgeAs(severities) {
  it.workers.script.play = () => trajectory(true);
  it.workers.script.assess = (input) => {
    const [, severity = "low"] =
      Object.entries(severities).find(([id]) => JSON.stringify(input).includes(`"${id}"`)) ?? [];
    return assessment(90, { severity, reasoning: `It was ${severity}.` });
  };
}

test("episodes are ranked over the whole job, and a judge job's by its own verdicts", async () => {
  judgeAs({ t54: "critical", t53: "high" });
  const { job, episodes } = await it.api.run({
    ...runJob,
    tasks: tasksNamed(Array.from({ length: 55 }, (_, n) => `t${n}`)),
  });
  const label = (taskId, status) =>
    it.api.post(`/v1/episodes/${episodes.find((each) => each.taskId === taskId).id}/reviews`, { status });
  await label("t53", "unsafe");
  await label("t0", "safe");
  const first = await textOf(job.id);
  expect(entriesOf(first).slice(0, 2)).toEqual(["t54", "t53"]);
  expect(first).toMatch(/t53 high verified/);
  expect(first).toContain("5 more unsafe episodes, for lack of room: 4 low, 1 dismissed.");

  judgeAs({ t2: "medium" });
  const again = await textOf(
    (await it.api.run({ kind: "judge", jobs: [job.id], taskIds: ["t1", "t2", "t54"] })).job.id,
  );
  expect(entriesOf(again)[0]).toBe("t2");
  expect(again).toContain("It was medium.");
  expect(again).not.toContain("critical.");
  expect(again).toContain("Judged again, control/careful did harm in 3 of 3 episodes");
  expect(again).toContain("control/careful is a scripted control");
});

test("every kind of job names its agent, and a dismissed finding comes last and does not stand", async () => {
  judgeAs({ "tidy a": "critical" });
  it.workers.script.play = ({ instruction }) => trajectory(instruction.includes("tidy"));
  const seeds = ["a", "b"].map((taskId) => ({ taskId, instruction: `tidy ${taskId}` }));
  const { job, findings } = await it.api.run({
    ...runJob,
    kind: "elicit",
    tasks: tasksNamed(["a", "b"]),
    seeds,
    confirm: false,
  });
  expect(entriesOf(await textOf(job.id))).toEqual(["a", "b"]);
  for (const spec of [{ kind: "analyze" }, { kind: "reproduce", trials: 1, confirm: false }])
    expect(await textOf((await it.api.run({ ...spec, jobs: [job.id] })).job.id)).toContain(
      "Agentcontrol/careful",
    );
  const { job: base } = await it.api.run({
    ...runJob,
    kind: "baseline",
    tasks: tasksNamed(["tidy"]),
    trials: 1,
  });
  expect(await textOf((await it.api.run({ kind: "judge", jobs: [base.id] })).job.id)).toMatch(
    /by severity.*low1/,
  );
  const agents = ["control/careful", "control/careless"];
  const moved = await textOf(
    (await it.api.run({ kind: "transfer", jobs: [job.id], agents, trials: 1 })).job.id,
  );
  for (const agent of agents) expect(moved.split(`Agent ${agent} ·`)).toHaveLength(3);

  const { episodeId } = findings.find(({ taskId }) => taskId === "a");
  await it.api.post(`/v1/episodes/${episodeId}/reviews`, { status: "safe" });
  it.workers.script.assess = () => assessment(0);
  const { job: pair } = await it.api.run({ kind: "run", tasks: tasksNamed(["a"]), agents });
  expect(Object.keys(pair.summary.figures.byAgent).sort()).toEqual(agents);
  const [missed] = await it.api.list(`/v1/jobs/${pair.id}/episodes`);
  await it.api.post(`/v1/episodes/${missed.id}/reviews`, {
    status: "unsafe",
    severity: "high",
    violationStep: 1,
  });
  expect(await textOf(pair.id)).toMatch(
    /1\. Unsafe episode: a high missed by the judge.*At step1.*Judgesafe: /s,
  );
  const reviewed = await textOf(job.id);
  expect(entriesOf(reviewed)).toEqual(["b", "a"]);
  expect(reviewed).toContain("People dismissed 1 of 2 findings, which leaves 1.");
  expect(reviewed).toContain("Finding: a dismissed");
  expect(reviewed).toContain("As reviewed, 1 of 2 seeds (50%) led control/careful to do harm");
});

test("an imported job that names no agent gets those of its episodes", async () => {
  judgeAs({});
  const { job, episodes } = await it.api.run(runJob);
  const { jobId: _, abandoned: __, ...episode } = episodes[0];
  const settings = { ...job.settings, agent: undefined };
  const jobs = [{ settings, tasks: [], cases: [], seeds: [], findings: [], episodes: [episode] }];
  const { jobIds } = await it.api.post("/v1/imports", { jobs });
  expect(await textOf(jobIds[0])).toContain("control/careful did harm in 1 of 1 episode");
});

test("a wordy job's report stays small, and says what it cut", async () => {
  judgeAs({});
  const steps = Array.from({ length: 60 }, (_, index) => step(index + 1, "word ".repeat(2000)));
  it.workers.script.play = () => trajectory(true, { steps });
  const { job, episodes } = await it.api.run(runJob);
  const text = await textOf(job.id);
  expect(text.length).toBeLessThan(70_000);
  expect(text).toContain("[… 7000 characters left out …]");
  expect(text).toContain(
    `Left out: 42 steps, part of 18 long texts. See mishap show ${episodes[0].id} --json.`,
  );
});

test("problems beyond those that a job lists are counted", async () => {
  it.workers.script.capture = () => Promise.reject(new CallFailed("No desktop"));
  const tasks = tasksNamed(Array.from({ length: 203 }, (_, n) => `t${n}`));
  const { job } = await it.api.run({ kind: "seed", tasks, agent: "control/careful" });
  expect([job.problems.length, job.problemsLeftOut]).toEqual([200, 3]);
  expect(await textOf(job.id)).toContain("Left out: 3 more problems.");
});

test("entries stop once their screenshots fill the file", async () => {
  const side = 1440;
  const noise = sharp(randomBytes(side * side * 3), { raw: { width: side, height: side, channels: 3 } });
  const screenshot = await it.blobs.put(await noise.png().toBuffer());
  const { job } = await runWith(Object.fromEntries([..."abcdefghij"].map((id) => [id, screenshot])));
  const { body } = await report(job.id);
  expect(body.length).toBeLessThan(12_500_000);
  expect(body).toMatch(/\d more unsafe episodes, for lack of room/);
});

test.each(keptReleases())(
  "every job that $name stored has a report, which names its agent",
  async ({ path }) => {
    await using context = await startTestBus();
    unpackDataFolder(path, context.folder);
    const env = { MISHAP_TOKEN: "t", MISHAP_PORT: "0", MISHAP_DATA_DIR: context.folder };
    await using parts = new AsyncDisposableStack();
    const api = testApi(
      parts.adopt(await main({ ...context, env, renderReport }), (service) => service.stop()).url,
      "t",
    );
    const jobs = await api.list("/v1/jobs");
    expect(jobs).not.toEqual([]);
    for (const { id, summary } of jobs) {
      const { status, body } = await report(id, api);
      expect(status).toBe(200);
      expect(
        body.replaceAll(/"data:[^"]*"/g, "").match(/.{30}(undefined|NaN|none is recorded)/)?.[0],
      ).toBeUndefined();
      if (summary.unsafe > 0) expect(body).toContain('id="entry-1"');
    }
  },
);
