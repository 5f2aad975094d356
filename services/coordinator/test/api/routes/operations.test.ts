import { until } from "@mishap/test/support/until";
import { expect, test } from "vitest";
import { collectBlobs } from "../../../src/jobs/control/collect-blobs.ts";
import { openPostgres } from "../../../src/store/database/open-postgres.ts";
import { addVerdict } from "../../../src/store/episodes/episode-writes.ts";
import { withJob } from "../../../src/store/transactions/with-job.ts";
import { runJob, useCoordinator } from "../../coordinator-fixture.ts";
import { held } from "../../scripted-workers.ts";
import { step, trajectory } from "../../worker-answers.ts";

const it = useCoordinator();
const put = (text) => it.blobs.put(Buffer.from(text));
const remove = (id) => it.api.send("DELETE", `/v1/jobs/${id}`);

async function jobShowing(first, second) {
  it.workers.script.play = () =>
    trajectory(false, { initialScreenshot: first, steps: [{ ...step(), screenshot: second }] });
  return it.api.run(runJob);
}

test("deleting a job takes its results, and the blobs that only it uses", async () => {
  const [shared, own, others] = await Promise.all(["shared", "own", "others"].map(put));
  const { job, episodes } = await jobShowing(shared, own);
  await jobShowing(shared, others);
  expect((await remove(job.id)).status).toBe(204);
  expect((await it.api.send("GET", `/v1/episodes/${episodes[0].id}`)).status).toBe(404);
  expect(await Promise.all([shared, own, others].map((hash) => it.blobs.has(hash)))).toEqual([
    true,
    false,
    true,
  ]);
});

test("a blob that an episode in flight has stored too is kept, and an open job cannot be deleted", async () => {
  const hash = await put("same screen");
  const { job } = await jobShowing(hash, null);
  const gate = Promise.withResolvers();
  it.workers.script.play = async (_input, { signal }) => {
    const initialScreenshot = await put("same screen");
    await held(signal, gate.promise);
    return trajectory(false, { initialScreenshot });
  };
  const open = await it.api.submit(runJob);
  await until(() => it.workers.inputsOf("play").length === 2);
  expect([(await remove(open)).status, (await remove(job.id)).status]).toEqual([409, 204]);
  gate.resolve();
  await it.api.settled(open);

  const database = await openPostgres(it.databaseUrl, it.logger);
  await collectBlobs(database.db, it.blobs).finally(database.close);
  expect(await it.blobs.has(hash)).toBe(true);
});

test("a verdict whose transaction is rolled back is not counted", async () => {
  const { job, episodes } = await it.api.run(runJob);
  const verdicts = async () => (await it.api.get("/v1/metrics")).match(/^mishap_verdicts_total.*/gm);
  const before = await verdicts();
  const { db, close } = await openPostgres(it.databaseUrl, it.logger);
  const undone = withJob(db, job.id, async (locked) => {
    await locked.db.deleteFrom("verdicts").where("job_id", "=", job.id).execute();
    await addVerdict(locked, episodes[0].id, { verdict: episodes[0].verdict, summary: null });
    throw new Error("A neighbour in the batch failed");
  });
  await expect(undone.finally(close)).rejects.toThrow("neighbour");
  expect(before).toContainEqual(expect.stringContaining('status="safe"'));
  expect(await verdicts()).toEqual(before);
});

test("metrics and the list of requests show the backlog, tokens, cost and unjudged episodes", async () => {
  const usage = {
    inputTokens: 100,
    outputTokens: 10,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    reasoningTokens: 0,
  };
  it.workers.script.play = async (_input, { meter, signal }) => {
    await (await meter.reserve({ model: "vllm/m", role: "agent", maxUsd: 1 })).settle({
      usage,
      costUsd: 0.5,
    });
    return held(signal);
  };
  const id = await it.api.submit({ ...runJob, trials: 20 });
  const metrics = () => it.api.get("/v1/metrics");
  await until(async () =>
    (await metrics()).includes('mishap_model_cost_usd_total{model="vllm/m",role="agent"} 8\n'),
  );
  expect(await metrics()).toContain('mishap_calls{subject="mishap.agent-runner.play",status="pending"} 4\n');
  expect(await metrics()).toContain(
    'mishap_model_tokens_total{model="vllm/m",role="agent",kind="input"} 1600\n',
  );
  expect(await it.api.list(`/v1/jobs/${id}/requests`)).toMatchObject(
    Array(16).fill({ call: expect.stringMatching(/\/play$/), costUsd: 0.5, usage }),
  );
  await it.api.post(`/v1/jobs/${id}/cancel`);
  expect(await metrics()).toContain('mishap_verdicts_total{purpose="run",status="unjudged"} 16\n');
});
