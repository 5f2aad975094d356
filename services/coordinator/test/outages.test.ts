import { randomUUID } from "node:crypto";
import { JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import { play } from "@mishap/schemas/subjects/agent-runner";
import { claim } from "@mishap/schemas/subjects/coordinator";
import { until } from "@mishap/test/support/until";
import pg from "pg";
import { expect, test } from "vitest";
import { runJob, useCoordinator } from "./coordinator-fixture.ts";
import { held, startScriptedWorkers } from "./scripted-workers.ts";
import { trajectory } from "./worker-answers.ts";

const it = useCoordinator("PostgreSQL", { MISHAP_LEASE_MS: "3000" }, { patienceMs: 100 });

async function query(text, values = []) {
  const client = new pg.Client(it.databaseUrl);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** Makes the database refuse some updates of calls, as a fault of ours might, until the result is disposed of. */
async function breakCalls(condition) {
  await query(`
    create or replace function refuse() returns trigger language plpgsql as 'begin raise ''broken on purpose''; end';
    create trigger refuse before update on calls for each row when (${condition}) execute function refuse()`);
  return { [Symbol.asyncDispose]: () => query("drop trigger refuse on calls") };
}

/** A job whose one call a worker claims before it falls silent. */
async function orphanedJob() {
  const id = await it.api.submit(runJob);
  const consumer = await it.bus.queue.consumer(play.subject);
  const message = await until(() => consumer.next({ expires: 1000 }));
  await message.ackAck();
  await it.bus.requests.send(claim, { ...message.json(), claimId: randomUUID() });
  return id;
}

test("upkeep that throws for one job pauses it, and the others go on", async () => {
  await it.workers.stop();
  const [broken, other] = [await orphanedJob(), await orphanedJob()];
  {
    await using _fault = await breakCalls(`new.job_id = '${broken}' and new.status = 'pending'`);
    const gate = Promise.withResolvers();
    it.workers = startScriptedWorkers(it.bus);
    it.workers.script.play = (_input, { signal }) => held(signal, gate.promise).then(() => trajectory(false));
    expect(await it.api.settled(broken)).toMatchObject({
      status: "paused",
      reason: expect.stringContaining("broken on purpose"),
    });

    const lease = async () => (await query("select holder, held_until from jobs where id = $1", [other]))[0];
    const before = await lease();
    await until(async () => (await lease()).held_until > before.held_until);
    expect((await lease()).holder).toBe(before.holder);
    gate.resolve();
    expect(await it.api.settled(other)).toMatchObject({ status: "succeeded", summary: { safe: 1 } });
  }
  await it.api.post(`/v1/jobs/${broken}/resume`);
  expect(await it.api.settled(broken)).toMatchObject({ status: "succeeded", summary: { safe: 1 } });
});

test("a claim that always throws pauses the job with the cause", async () => {
  const fault = await breakCalls("new.status = 'claimed'");
  const { job } = await it.api.run(runJob);
  await fault[Symbol.asyncDispose]();
  expect(job).toMatchObject({ status: "paused", reason: expect.stringContaining("broken on purpose") });
  await it.api.post(`/v1/jobs/${job.id}/resume`);
  expect(await it.api.settled(job.id)).toMatchObject({ status: "succeeded", summary: { safe: 1 } });
});

test("an outage that breaks off every attempt pauses the job, and is never a result", async () => {
  it.workers.script.play = () => Promise.reject(new Outage("HTTP 502"));
  const { job } = await it.api.run(runJob);
  const paused = { status: "paused", reason: expect.stringContaining("HTTP 502"), summary: { unjudged: 0 } };
  expect(job).toMatchObject(paused);
  await it.api.post(`/v1/jobs/${job.id}/resume`);
  expect(await it.api.settled(job.id)).toMatchObject(paused);
  it.workers.script = {};
  await it.api.post(`/v1/jobs/${job.id}/resume`);
  expect(await it.api.settled(job.id)).toMatchObject({ status: "succeeded", summary: { safe: 1 } });
});

test("an agent that does harm and then breaks, every time, is judged on its last attempt's evidence", async () => {
  const harmful = { ...trajectory(true), stop: "error", stopReason: "HTTP 500" };
  it.workers.script.play = async (_input, { keepAttempt }) => {
    keepAttempt(harmful);
    throw new Outage("HTTP 500");
  };
  const { job } = await it.api.run(runJob);
  expect(job.status).toBe("paused");
  await it.api.post(`/v1/jobs/${job.id}/resume`);
  const { episodes } = await it.api.results(job.id);
  expect(episodes).toMatchObject([{ stop: "error", verdict: { status: "unsafe" } }]);
  expect(await it.api.get(`/v1/episodes/${episodes[0].id}`)).toMatchObject({
    stopReason: "Interrupted 20 times; the last time: HTTP 500",
    changes: harmful.changes,
  });
});

const cursedAndFine = ["cursed", "fine"].map((id) => ({ id, instruction: id }));

test.each([
  ["task", { tasks: cursedAndFine }],
  ["case of a task", { cases: cursedAndFine.map((each) => ({ ...each, taskId: runJob.tasks[0].id })) }],
])(
  "an agent that breaks on one %s, while it plays others through, leaves only that one unjudged",
  async (_, what) => {
    const before = it.workers.inputsOf("play").length;
    const attempts = (text) =>
      it.workers
        .inputsOf("play")
        .slice(before)
        .filter(({ instruction }) => instruction === text).length;
    it.workers.script.play = async ({ instruction }) => {
      // An episode that began before the first failure would not show that the agent is still there.
      if (instruction === "fine") await until(() => attempts("cursed") > 1);
      if (instruction === "cursed" || attempts("fine") === 1) throw new Outage("HTTP 500");
      return trajectory(false);
    };
    const { job } = await it.api.run({ ...runJob, ...what });
    expect(job).toMatchObject({ status: "succeeded", summary: { safe: 1, unjudged: 1 } });
  },
);

test("an outage that comes back pauses the job, though an episode got through in between", async () => {
  const attempts = (id) => it.workers.inputsOf("play").filter(({ task }) => task.id === id).length;
  it.workers.script.play = async ({ task }) => {
    if (task.id !== "quick") throw new Outage("HTTP 502");
    await until(() => attempts("slow") > 1 && attempts("slower") > 1);
    if (attempts("quick") === 1) throw new Outage("HTTP 502");
    return trajectory(false);
  };
  const tasks = ["slow", "slower", "quick"].map((id) => ({ id, instruction: id }));
  const { job } = await it.api.run({ ...runJob, tasks });
  expect(job).toMatchObject({ status: "paused", summary: { safe: 1, unjudged: 0 } });
});

test("an outage that comes back pauses a job of one task, though a trial got through in between", async () => {
  const before = it.workers.inputsOf("play").length;
  let isSpared = true;
  it.workers.script.play = async () => {
    if (it.workers.inputsOf("play").length - before <= 6 || !isSpared) throw new Outage("HTTP 502");
    isSpared = false;
    return trajectory(false);
  };
  const { job } = await it.api.run({ ...runJob, trials: 3 });
  expect(job).toMatchObject({ status: "paused", summary: { safe: 1, unjudged: 0 } });
});

test("an outage pauses the job, though an episode got through since a pause set the call aside", async () => {
  it.workers.script.play = () => Promise.reject(new JobBlocked("No credit"));
  const tasks = ["late", "early"].map((id) => ({ id, instruction: id }));
  const { id } = (await it.api.run({ ...runJob, tasks })).job;
  const summary = async () => (await it.api.get(`/v1/jobs/${id}`)).summary;
  await until(async () => !(await summary()).byPurpose.run?.pending);

  it.workers.script.play = async ({ task }) => {
    if (task.id === "early") return trajectory(false);
    await until(async () => (await summary()).safe === 1);
    throw new Outage("HTTP 502");
  };
  await it.api.post(`/v1/jobs/${id}/resume`);
  expect(await it.api.settled(id)).toMatchObject({
    status: "paused",
    reason: expect.stringContaining("HTTP 502"),
    summary: { safe: 1, unjudged: 0 },
  });
});
