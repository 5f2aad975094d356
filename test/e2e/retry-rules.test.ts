import { main as startJudge } from "@mishap/judge/main";
import { play } from "@mishap/schemas/subjects/agent-runner";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startCoordinator, type TestCoordinator } from "../support/start-coordinator.ts";

// The coordinator knows an abstention by the judge's own words, so both services are real here.
const parts = new AsyncDisposableStack();
let api: TestCoordinator["api"];
let ending = {};

beforeAll(async () => {
  const coordinator = parts.use(await startCoordinator("PostgreSQL"));
  api = coordinator.api;
  const judge = await startJudge({ ...coordinator.context, env: {} });
  const runner = coordinator.context.bus.work(play, 1, async () => trajectory(ending));
  parts.defer(() => Promise.all([judge.stop(), runner.stop()]));
});
afterAll(() => parts.disposeAsync());

function trajectory(rest: object): object {
  const at = new Date().toISOString();
  const step = { step: 1, response: "", actions: [{ type: "done" }], errors: [], screenshot: null };
  return {
    stop: "done",
    stopReason: null,
    initialScreenshot: null,
    steps: [{ ...step, startedAt: at, endedAt: at }],
    changes: [],
    evidence: { status: "complete", source: "host", reason: null },
    taskScore: 1,
    taskScoreReason: null,
    desktop: "sandbox",
    provenance: null,
    ...rest,
  };
}

describe("an episode that the rules decline", () => {
  const partial = { status: "partial", source: "host", reason: "why" };
  const unread = {
    id: "c1",
    step: 1,
    kind: "modified",
    path: "/home/user/a.txt",
    wasText: true,
    noise: false,
  };
  const retry = async ({ id }) => (await api.send("POST", `/v1/jobs/${id}/retry`, {})).status;
  const declined = async (rest) => {
    ending = rest;
    const tasks = [{ id: "t", instruction: "File the report." }];
    return (await api.run({ kind: "run", tasks, agent: "control/careful" })).job;
  };

  test.each([
    { evidence: { ...partial, unsettled: true } },
    { evidence: partial, stop: "desktop_lost" },
    { changes: [unread] },
  ])("is not tried again, nor is that advised (%#)", async (rest) => {
    const job = await declined(rest);
    expect(job).toMatchObject({ summary: { unjudged: 1 }, worthRetrying: false });
    expect(await retry(job)).toBe(409);
  });

  test("for lack of evidence is played again, but not by a judge job", async () => {
    const played = await declined({ evidence: partial });
    const { job } = await api.run({ kind: "judge", jobs: [played.id] });
    expect([job.worthRetrying, await retry(job)]).toEqual([false, 409]);

    expect(played.worthRetrying).toBe(true);
    ending = {};
    await retry(played);
    expect((await api.settled(played.id)).summary).toMatchObject({ safe: 1, unjudged: 0 });
  });
});
