import { expect, test } from "vitest";
import { runJob, useCoordinator } from "../coordinator-fixture.ts";

const it = useCoordinator();

test("every route refuses a key that it would ignore, in its query and in its body", async () => {
  const { job } = await it.api.run(runJob);
  const { paths } = await it.api.get("/openapi.json");
  const routes = Object.entries(paths).filter(([path]) => path.startsWith("/v1"));
  expect(routes.length).toBeGreaterThan(30);
  const bodies = { gates: { jobId: job.id }, reviews: { status: "safe" } };
  for (const [template, methods] of routes) {
    const path = template.replace("{hash}", "0".repeat(64)).replaceAll(/\{\w+\}/g, job.id);
    for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
      const body = method === "POST" ? (bodies[path.split("/").at(-1)] ?? {}) : undefined;
      const answers = [await it.api.send(method, `${path}?stray=1`, body)];
      if (body && path !== "/v1/blobs") answers.push(await it.api.send(method, path, { ...body, stray: 1 }));
      for (const answer of answers)
        expect(answer.body, `${method} ${template}`).toMatchObject({
          status: 400,
          detail: expect.stringContaining('unknown field "stray"'),
        });
    }
  }
});

test("a wrong method is told from a wrong path, whatever the body", async () => {
  const wrong = await it.api.send("PUT", "/v1/jobs", "{", {});
  expect([wrong.status, wrong.headers.get("allow").split(", ").sort()]).toEqual([
    405,
    ["GET", "HEAD", "POST"],
  ]);
  expect((await it.api.send("POST", "/v1/job", "{")).status).toBe(404);
});

test("what clients send to every route alike is taken", async () => {
  const { job, episodes } = await it.api.run(runJob);
  for (const list of ["suites", "calibration", `episodes/${episodes[0].id}/reviews`])
    expect(await it.api.get(`/v1/${list}?limit=200`)).toMatchObject({ next: null });
  for (const body of [undefined, "", {}]) {
    const id = await it.api.submit({ ...runJob, trials: 1000, name: job.id });
    expect((await it.api.send("POST", `/v1/jobs/${id}/cancel`, body)).body).toMatchObject({
      status: "cancelled",
    });
  }
});
