import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { describe, expect, onTestFinished, test } from "vitest";
import { runJob, useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { defaults, held } from "../../services/coordinator/test/scripted-workers.ts";
import { until } from "../support/until.ts";

describe.each(["PGlite", "PostgreSQL"])("on %s", (engine) => {
  const it = useCoordinator(engine);

  test("the stream of updates names a job that changes, and tells of new jobs, labels and deletions", async () => {
    const closing = new AbortController();
    onTestFinished(() => closing.abort());
    const updates = new CoordinatorClient({ url: it.api.url, token: "secret" }).updates(closing);
    const next = async () => (await updates.next()).value;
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
