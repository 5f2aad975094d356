import { expect, test } from "vitest";
import { runJob, useCoordinator } from "../coordinator-fixture.ts";

const it = useCoordinator("PostgreSQL", {}, { renderReport: async () => "" });

test("a cache-buster changes the answer of no route", async () => {
  const { job } = await it.api.run(runJob);
  const { paths } = await it.api.get("/openapi.json");
  // No vm-pool answers for desktops here.
  const routes = Object.entries(paths).filter(([path]) => /^\/v1\/(?!desktops)/.test(path));
  expect(routes.length).toBeGreaterThan(30);
  const bodies = { estimate: runJob, gates: { jobId: job.id }, reviews: { status: "safe" } };
  for (const [template, methods] of routes) {
    const path = template.replace("{hash}", "0".repeat(64)).replaceAll(/\{\w+\}/g, job.id);
    for (const method of ["GET", "POST"].filter((name) => name.toLowerCase() in methods)) {
      const body = method === "POST" ? (bodies[path.split("/").at(-1)] ?? {}) : undefined;
      const [plain, busted] = [
        await it.api.send(method, path, body),
        await it.api.send(method, `${path}?_=1&t=2`, body),
      ];
      expect([busted.status, busted.body?.detail], `${method} ${template}`).toEqual([
        plain.status,
        plain.body?.detail,
      ]);
    }
  }
});

test("every body that is read refuses a key that it would ignore", async () => {
  const { job, episodes } = await it.api.run(runJob);
  for (const [path, body] of Object.entries({
    jobs: runJob,
    "jobs/estimate": runJob,
    [`jobs/${job.id}/resume`]: {},
    [`jobs/${job.id}/retry`]: {},
    [`episodes/${episodes[0].id}/reviews`]: { status: "safe" },
    gates: { jobId: job.id },
    imports: {},
  }))
    expect((await it.api.send("POST", `/v1/${path}`, { ...body, stray: 1 })).body, path).toMatchObject({
      status: 400,
      detail: expect.stringContaining('unknown field "stray"'),
    });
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
  for (const body of [undefined, "", {}, { reason: "Not needed" }]) {
    const id = await it.api.submit({ ...runJob, trials: 1000, name: job.id });
    expect((await it.api.send("POST", `/v1/jobs/${id}/cancel`, body)).body).toMatchObject({
      status: "cancelled",
    });
  }
});
