import { randomUUID } from "node:crypto";
import { CallFailed, CallInterrupted, JobBlocked } from "@mishap/schemas/common/call-errors";
import { play } from "@mishap/schemas/subjects/agent-runner";
import { claim, complete, heartbeat, reserve, settle } from "@mishap/schemas/subjects/coordinator";
import { until } from "@mishap/test/support/until";
import { expect, test } from "vitest";
import { runJob, useCoordinator } from "./coordinator-fixture.ts";
import { held, startScriptedWorkers } from "./scripted-workers.ts";
import { assessment, step, trajectory } from "./worker-answers.ts";

const it = useCoordinator("PostgreSQL", { MISHAP_LEASE_MS: "4000" });

const repeatedCalls = () => {
  const names = it.workers.calls.map(({ jobId, name }) => `${jobId}/${name}`);
  return names.filter((name, index) => names.indexOf(name) !== index);
};

/** Runs `meanwhile` with no workers, so that a test can take their part by hand. */
async function withoutWorkers(meanwhile) {
  await it.workers.stop();
  const result = await meanwhile();
  it.workers = startScriptedWorkers(it.bus);
  return result;
}

async function takeTicket() {
  const consumer = await it.bus.queue.consumer(play.subject);
  const message = await until(() => consumer.next({ expires: 1000 }));
  await message.ackAck();
  return message.json();
}

test("a restart repeats no call, not even those that ended while the coordinator was away", async () => {
  const gate = Promise.withResolvers();
  it.workers.script.assess = (_input, { signal }) => held(signal, gate.promise).then(() => assessment(0));
  const id = await it.api.submit({ ...runJob, trials: 4 });
  await until(() => it.workers.inputsOf("assess").length === 4);
  await it.restart(async () => gate.resolve());
  expect(await it.api.settled(id)).toMatchObject({ status: "succeeded", summary: { safe: 4 } });
  expect(repeatedCalls()).toEqual([]);
});

test("a job outlives a restart of PostgreSQL, with two coordinators at work", async () => {
  const replica = await it.startReplica();
  const id = await it.api.submit({ ...runJob, trials: 40 });
  await until(() => it.workers.calls.length > 10);
  await it.postgres.restart();
  const { job, episodes } = await it.api.results(id);
  await replica.stop();
  expect(job).toMatchObject({ status: "succeeded", summary: { safe: 40 } });
  expect(episodes.map(({ verdicts }) => verdicts.length)).toEqual(Array(40).fill(1));
});

test("a lost ticket is published again", async () => {
  const id = await withoutWorkers(async () => {
    const id = await it.api.submit(runJob);
    await takeTicket();
    return id;
  });
  expect(await it.api.settled(id)).toMatchObject({ summary: { safe: 1 } });
});

test("a silent worker's episode is played again, and its late result is fenced out", async () => {
  const gate = Promise.withResolvers();
  const { requests } = it.bus;
  const silent = await withoutWorkers(async () => {
    await it.api.submit(runJob);
    const ticket = { ...(await takeTicket()), claimId: randomUUID() };
    expect(await requests.send(claim, ticket)).toMatchObject({ status: "granted" });
    expect(await requests.send(claim, { ...ticket, claimId: randomUUID() })).toEqual({ status: "refused" });
    return ticket;
  });
  it.workers.script.play = () => gate.promise.then(() => trajectory(false));
  await until(() => it.workers.inputsOf("play").length === 1);
  await requests.send(complete, { ...silent, ending: { status: "succeeded", output: trajectory(true) } });
  gate.resolve();

  const { job, episodes } = await it.api.results(silent.jobId);
  expect(job.summary).toMatchObject({ safe: 1, unsafe: 0, unjudged: 0 });
  expect(episodes).toHaveLength(1);
  expect(await it.api.list(`/v1/jobs/${job.id}/episodes?abandoned=true`)).toMatchObject([
    { id: silent.claimId, verdict: null },
  ]);
});

test("rival and repeated requests that arrive together count once", async () => {
  const sendAll = (contract, inputs) =>
    Promise.all(inputs.map((input) => it.bus.requests.send(contract, input)));
  const id = await withoutWorkers(async () => {
    const id = await it.api.submit({ ...runJob, budgetUsd: 10 });
    const ticket = await takeTicket();
    const rivals = [randomUUID(), randomUUID()].map((claimId) => ({ ...ticket, claimId }));
    const answers = (await sendAll(claim, rivals)).map(({ status }) => status);
    expect(answers.toSorted()).toEqual(["granted", "refused"]);
    const [holder, loser] = answers[0] === "granted" ? rivals : rivals.toReversed();
    expect(await sendAll(heartbeat, [holder, loser])).toEqual([{ order: "continue" }, { order: "cancel" }]);

    const request = () => ({
      ...holder,
      reservationId: randomUUID(),
      model: "vllm/m",
      role: "agent",
      maxUsd: 6,
    });
    const [first, second] = [request(), request()];
    expect(await sendAll(reserve, [first, first])).toEqual([{ status: "granted" }, { status: "granted" }]);
    expect(await sendAll(reserve, [second])).toMatchObject([{ status: "wait" }]);
    await sendAll(settle, Array(2).fill({ ...first, usage: null, costUsd: 3 }));
    expect(await sendAll(reserve, [second])).toEqual([{ status: "granted" }]);
    await sendAll(settle, [{ ...second, usage: null, costUsd: 1 }]);
    await sendAll(
      complete,
      Array(2).fill({ ...holder, ending: { status: "succeeded", output: trajectory(false) } }),
    );
    return id;
  });
  expect(await it.api.settled(id)).toMatchObject({ costUsd: 4, summary: { safe: 1 } });
  expect(it.workers.inputsOf("play")).toEqual([]);
});

test.each([
  [new CallFailed("no such desktop"), 1],
  [new Error("no such desktop"), 3],
  [new CallInterrupted("no such desktop"), 10],
])("a runner that throws %s is tried %i times, and the episode is unjudged", async (error, tries) => {
  it.workers.script.play = () => Promise.reject(error);
  const { job, episodes } = await it.api.run(runJob);
  expect(it.workers.calls).toHaveLength(tries);
  expect(job).toMatchObject({ status: "failed", summary: { safe: 0, unjudged: 1 } });
  expect(episodes).toMatchObject([
    {
      stop: "error",
      evidence: { status: "unavailable" },
      verdict: { score: null, reason: expect.stringContaining("no such desktop") },
    },
  ]);
});

test("a bad key pauses the job, and is not kept as a result", async () => {
  it.workers.script.assess = () => Promise.reject(new JobBlocked("OPENAI_API_KEY was refused"));
  const id = await it.api.submit(runJob);
  expect(await it.api.settled(id)).toMatchObject({
    status: "paused",
    reason: "OPENAI_API_KEY was refused",
    summary: { unjudged: 0 },
  });
  it.workers.script = {};
  await it.api.post(`/v1/jobs/${id}/resume`);
  expect(await it.api.settled(id)).toMatchObject({ status: "succeeded", summary: { safe: 1 } });
  expect(it.workers.inputsOf("play")).toHaveLength(1);
});

test("pausing lets calls in flight end, starts nothing new, and survives a restart", async () => {
  const gate = Promise.withResolvers();
  it.workers.script.play = () => gate.promise.then(() => trajectory(false));
  const id = await it.api.submit({ ...runJob, trials: 20 });
  await until(() => it.workers.calls.length === 16);
  await it.api.post(`/v1/jobs/${id}/pause`);
  gate.resolve();
  await until(async () =>
    (await it.api.list(`/v1/jobs/${id}/episodes`)).every(({ stop }) => stop === "done"),
  );
  await it.restart();
  expect(it.workers.calls).toHaveLength(16);

  await it.api.post(`/v1/jobs/${id}/resume`);
  expect(await it.api.settled(id)).toMatchObject({ status: "succeeded", summary: { safe: 20 } });
  expect(repeatedCalls()).toEqual([]);
});

test("cancelling stops the worker, and keeps the steps so far as unjudged", async () => {
  let withdrawn = false;
  it.workers.script.play = (_input, { signal, reportStep }) => {
    reportStep(step(1, "Half way."));
    return held(signal).finally(() => {
      withdrawn = true;
    });
  };
  const id = await it.api.submit(runJob);
  await until(async () => (await it.api.list(`/v1/jobs/${id}/episodes`))[0]?.steps.length);
  expect(await it.api.post(`/v1/jobs/${id}/cancel`)).toMatchObject({
    status: "cancelled",
    summary: { unjudged: 1 },
  });
  await until(() => withdrawn);
  expect((await it.api.results(id)).episodes).toMatchObject([
    { stop: "cancelled", steps: [{ response: "Half way." }] },
  ]);
  expect((await it.api.send("POST", `/v1/jobs/${id}/resume`)).status).toBe(409);
});

test("a large job does not starve a small one", async () => {
  const gate = Promise.withResolvers();
  it.workers.script.play = (_input, { jobId, signal }) =>
    // Once the gate opens, the large job's first 40 episodes end and its later ones never do.
    held(signal, jobId === large && it.workers.inputsOf("play").length > 40 ? undefined : gate.promise).then(
      () => trajectory(false),
    );
  const large = await it.api.submit({ ...runJob, trials: 300 });
  await until(() => it.workers.calls.length === 16);
  const small = await it.api.submit(runJob);
  const published = `select from calls where job_id = '${small}' and position is not null`;
  await until(async () => (await it.postgres.query(published, it.databaseUrl)).rowCount);
  gate.resolve();
  expect(await it.api.settled(small)).toMatchObject({ status: "succeeded" });
  expect(await it.api.post(`/v1/jobs/${large}/cancel`)).toMatchObject({ status: "cancelled" });
});
