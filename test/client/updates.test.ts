import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runJob, useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { defaults, held } from "../../services/coordinator/test/scripted-workers.ts";
import { until } from "../support/until.ts";

function listen(it, options = {}) {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const client = new CoordinatorClient({ url: it.api.url, token: "secret" });
  const updates = client.updates({ signal: closing.signal, ...options });
  return async () => (await updates.next()).value;
}

describe.each(["PGlite", "PostgreSQL"])("on %s", (engine) => {
  const it = useCoordinator(engine);

  test("the stream of updates names a job that changes, and tells of new jobs, labels and deletions", async () => {
    const next = listen(it);
    expect(await next()).toEqual({ jobId: null });

    const mayEnd = Promise.withResolvers();
    it.workers.script.play = (input, { signal }) =>
      held(signal, mayEnd.promise).then(() => defaults.play(input));
    const id = await it.api.submit(runJob);
    expect(await next()).toEqual({ jobId: null });
    await until(() => it.workers.inputsOf("play").length > 0, "the episode to start");
    await it.api.post(`/v1/jobs/${id}/pause`);
    expect(await next()).toEqual({ jobId: id });
    await it.api.post(`/v1/jobs/${id}/resume`, {});
    mayEnd.resolve();
    const { episodes } = await it.api.results(id);
    while ((await next()).jobId !== null);

    await it.api.post(`/v1/episodes/${episodes[0].id}/reviews`, { reviewer: "Ada", status: "safe" });
    expect(await next()).toEqual({ jobId: null });
    await it.api.send("DELETE", `/v1/jobs/${id}`);
    expect(await next()).toEqual({ jobId: null });
  });
});

describe("with nothing else going on", () => {
  const it = useCoordinator();
  const query = (text) => it.postgres.query(text, it.databaseUrl);

  test("it tells of what makes no event: a budget, a late bill, a label that came and went", async () => {
    const { job, episodes } = await it.api.run(runJob);
    const asked = Promise.withResolvers();
    it.workers.script.assess = (_, { signal }) => {
      asked.resolve();
      return held(signal);
    };
    const id = await it.api.submit({ kind: "judge", jobs: [job.id] });
    onTestFinished(() => it.api.post(`/v1/jobs/${id}/cancel`));
    await asked.promise;
    const next = listen(it);
    await next();

    await it.api.post(`/v1/jobs/${id}/resume`, { budgetUsd: 5 });
    expect([await next(), await next()]).toEqual([{ jobId: id }, { jobId: job.id }]);
    await query(`update jobs set spent_usd = 0.25 where id = '${job.id}'`);
    expect(await next()).toEqual({ jobId: null });
    await query(`
      insert into reviews (id, episode_id, reviewer, status, record) values ('r', '${episodes[0].id}', 'Ada', 'safe', '{}');
      delete from reviews`);
    expect(await next()).toEqual({ jobId: null });
  });

  test("it outlasts the coordinator and its database, and tells of each outage once", async () => {
    const onDisconnect = vi.fn();
    const next = listen(it, { onDisconnect });
    await next();
    const opened = vi.spyOn(globalThis, "fetch");
    onTestFinished(() => opened.mockRestore());
    async function failAgain() {
      opened.mockClear();
      await until(() => opened.mock.settledResults[1]?.value, "the client to try twice");
    }
    for (const outage of [it.restart, it.postgres.restart]) {
      onDisconnect.mockClear();
      const [update] = await Promise.all([next(), outage(failAgain)]);
      expect(update).toEqual({ jobId: null });
      expect(onDisconnect).toHaveBeenCalledOnce();
    }
  });
});
