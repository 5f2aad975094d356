import { once } from "node:events";
import { readFile, truncate } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { openBlobStore } from "@mishap/blobs/open-blob-store";
import { renderReport } from "@mishap/cli/stack/ensure-console";
import { main } from "@mishap/coordinator/main";
import sharp from "sharp";
import { expect, test } from "vitest";
import { runJob, useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { step, trajectory } from "../../services/coordinator/test/worker-answers.ts";
import { mishap } from "../support/cli.ts";
import { testApi } from "../support/test-api.ts";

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
  expect(body).toContain("<td>201</td><td>0</td><td>The evidence is partial: It still runs</td>");
  expect(body).toContain("151 more are left out");
});

test("an unknown job is a 404, and no token a 401", async () => {
  expect((await report("lost")).status).toBe(404);
  expect((await report("lost", testApi(it.api.url, "wrong"))).status).toBe(401);
});
