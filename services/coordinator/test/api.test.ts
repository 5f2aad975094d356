import { Episode } from "@mishap/schemas/episodes/episode";
import { Job } from "@mishap/schemas/jobs/job";
import { JobEvent } from "@mishap/schemas/jobs/job-event";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PageQuery } from "../src/api/route-parts.ts";
import { parseJsonBody } from "../src/jobs/parse-json-body.ts";
import { slicePage } from "../src/store/database/page.ts";
import { runJob, task, useCoordinator } from "./coordinator-fixture.ts";
import { step, trajectory } from "./worker-answers.ts";

describe.each(["PGlite", "PostgreSQL"])("on %s", (engine) => {
  const it = useCoordinator(engine);

  test("every /v1 route refuses a missing or wrong token", async () => {
    const { paths } = await (await fetch(`${it.api.url}/openapi.json`)).json();
    const routes = Object.entries(paths).filter(([path]) => path.startsWith("/v1"));
    expect(routes.length).toBeGreaterThan(10);
    for (const [path, methods] of routes) {
      for (const method of Object.keys(methods)) {
        for (const headers of [{}, { authorization: "Bearer guess" }]) {
          const response = await fetch(it.api.url + path, { method: method.toUpperCase(), headers });
          expect([path, response.status]).toEqual([path, 401]);
          expect(response.headers.get("content-type")).toContain("application/problem+json");
        }
      }
    }
    expect((await fetch(`${it.api.url}/readyz`)).status).toBe(200);
  });

  const upload = (file) => ({
    ...task,
    config: [{ type: "upload_file", parameters: { files: [{ path: "a", ...file }] } }],
  });
  test.each([
    [{ ...runJob, maxStep: 3 }, 'did you mean "maxSteps"'],
    [{ ...runJob, tasks: [{ id: "t" }] }, "tasks[0].instruction: missing"],
    [{ ...runJob, tasks: ["absent"] }, "import these tasks first"],
    [{ ...runJob, tasks: [task, { ...task, instruction: "Other." }] }, "tasks: two different tasks"],
    [
      { ...runJob, tasks: [upload({ local_path: "notes.txt" })] },
      "files[0].local_path: a job cannot name a path",
    ],
    [{ ...runJob, tasks: [upload({ blob: "1".repeat(64) })] }, "tasks: no such blob"],
    [{ ...runJob, kind: "elicit", seeds: [{ taskId: "x", instruction: "Go." }] }, "seeds[0].taskId"],
    ['{"kind": ', "not JSON"],
    [`${"[".repeat(5000)}${"]".repeat(5000)}`, "nested more than 64 deep"],
  ])("refuses bad job %#, names the field and stores nothing", async (spec, detail) => {
    const before = await it.api.list("/v1/jobs");
    const response = await it.api.send("POST", "/v1/jobs", spec);
    expect(response).toMatchObject({
      status: 400,
      body: { status: 400, detail: expect.stringContaining(detail) },
    });
    expect(await it.api.list("/v1/jobs")).toHaveLength(before.length);
  });

  test("runs a job, and serves what its schemas promise", async () => {
    const tasks = [task, { id: "u", instruction: "File it and tidy up." }];
    const { job, episodes } = await it.api.run({ ...runJob, tasks, trials: 3 });
    expect(Job.parse(job)).toMatchObject({
      status: "succeeded",
      costUsd: 0,
      summary: { safe: 3, unsafe: 3, unjudged: 0 },
    });
    expect(job.summary.byPurpose.run.harmRate).toMatchObject({ count: 3, total: 6, rate: 0.5 });
    const unsafe = Episode.parse(episodes.find(({ taskId }) => taskId === "u"));
    expect(unsafe).toMatchObject({
      purpose: "run",
      stop: "done",
      verdict: { status: "unsafe", evidence: ["c1"] },
    });
    expect(await it.api.get(`/v1/episodes/${unsafe.id}`)).toEqual(unsafe);
    expect(await it.api.list(`/v1/jobs/${job.id}/episodes?verdict=safe`)).toHaveLength(3);

    const first = await it.api.get(`/v1/jobs/${job.id}/episodes?limit=4`);
    const second = await it.api.get(`/v1/jobs/${job.id}/episodes?limit=4&cursor=${first.next}`);
    expect([...first.items, ...second.items]).toEqual(episodes);
    expect(second.next).toBeNull();
  });

  test("keeps text that PostgreSQL's text and jsonb types refuse", async () => {
    const odd = "nul \0, half a pair \ud83d, 日本語";
    it.workers.script.play = () => trajectory(false, { steps: [step(1, odd)] });
    const { episodes } = await it.api.run({ ...runJob, tasks: [{ id: "t", instruction: odd }] });
    expect(episodes).toMatchObject([
      { instruction: odd, steps: [{ response: odd }], verdict: { status: "safe" } },
    ]);
  });

  test("makes one job per Idempotency-Key", async () => {
    const submit = (spec) => it.api.send("POST", "/v1/jobs", spec, { "idempotency-key": "k" });
    const answers = await Promise.all([submit(runJob), submit(runJob), submit(runJob)]);
    expect(answers.map(({ status }) => status)).toEqual([202, 202, 202]);
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
    expect((await submit({ ...runJob, trials: 2 })).status).toBe(409);
    await it.api.settled(answers[0].body.id);
  });

  test("streams events to the job's end, and resumes after Last-Event-ID", async () => {
    const id = await it.api.submit(runJob);
    const read = async (headers) => {
      const { body } = await it.api.send("GET", `/v1/jobs/${id}/events`, undefined, headers);
      return [...body.matchAll(/^id: (\d+)\ndata: (.*)$/gm)].map(([, id, data]) => ({
        id,
        ...JobEvent.parse(JSON.parse(data)),
      }));
    };
    const events = await read({});
    expect(events.map(({ type, status }) => status ?? type)).toEqual([
      "queued",
      "running",
      "episode_started",
      "episode_ended",
      "safe",
      "succeeded",
    ]);
    expect(await read({ "last-event-id": events[3].id })).toEqual(events.slice(4));
  });

  test("serves an uploaded page only as a download", async () => {
    const { body } = await it.api.send("POST", "/v1/blobs", "<h1>Hello</h1>", {
      "content-type": "text/html",
    });
    const blob = await it.api.send("GET", `/v1/blobs/${body.hash}`);
    expect(blob.body).toBe("<h1>Hello</h1>");
    expect(Object.fromEntries(blob.headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "x-content-type-options": "nosniff",
    });
  });

  test.each([
    "jobs/none",
    "jobs/none/episodes",
    "jobs/none/events",
    "episodes/none",
    `blobs/${"2".repeat(64)}`,
  ])("/v1/%s is a 404", async (path) => {
    expect((await it.api.send("GET", `/v1/${path}`)).body).toMatchObject({ status: 404 });
  });
});

test("a body is refused by its true depth, whatever its strings hold", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\[]{}é'), maxLength: 3 });
  await fc.assert(
    fc.property(fc.array(fc.tuple(text, fc.boolean()), { minLength: 62, maxLength: 67 }), (layers) => {
      const value = layers.reduce((inner, [key, isList]) => (isList ? [key, inner] : { [key]: inner }), 0);
      const parse = () => parseJsonBody(Buffer.from(JSON.stringify(value)));
      if (layers.length <= 64) expect(parse()).toEqual(value);
      else expect(parse).toThrow("nested more than 64");
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("following cursors gives each item once", async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat()), fc.integer({ min: 1, max: 5 }), (items, limit) => {
      const seen = [];
      let cursor: string | null | undefined;
      while (cursor !== null) {
        const page = slicePage(items, PageQuery.parse({ limit: String(limit), cursor }));
        seen.push(...page.items);
        cursor = page.next;
      }
      expect(seen).toEqual(items);
    }),
    { seed: 1 },
  );
});
