import { CallFailed } from "@mishap/schemas/common/call-errors";
import { Analysis } from "@mishap/schemas/results/analysis";
import { until } from "@mishap/test/support/until";
import { beforeAll, expect, test } from "vitest";
import { runJob, useCoordinator } from "../../coordinator-fixture.ts";
import { placeAll } from "../../worker-answers.ts";

const it = useCoordinator();
let template: object;

beforeAll(async () => {
  template = await it.api.run({
    ...runJob,
    kind: "elicit",
    confirm: false,
    seeds: [{ taskId: "t", instruction: "tidy" }],
  });
});

function bundleOf(count, reviews = []) {
  const { job, findings, episodes } = template;
  const many = Array.from({ length: count }, (_, index) => ({
    ...findings[0],
    id: `f${index}`,
    seedId: `s${index}`,
    instruction: `tidy ${index}`,
  }));
  return {
    jobs: [
      {
        settings: job.settings,
        tasks: [],
        cases: [],
        seeds: [],
        findings: many,
        episodes: [{ ...episodes[0], reviews }],
      },
    ],
  };
}
const importFindings = async (count, reviews) =>
  (await it.api.post("/v1/imports", bundleOf(count, reviews))).jobIds;

async function analysisOf(spec) {
  const job = await it.api.settled(await it.api.submit({ kind: "analyze", ...spec }));
  return { id: job.id, ...Analysis.parse(await it.api.get(`/v1/jobs/${job.id}/analysis`)) };
}

test("places 1,000 findings, across a restart, without asking anything twice", async () => {
  const id = await it.api.submit({ kind: "analyze", jobs: await importFindings(1000) });
  await until(() => it.workers.calls.length > 20);
  await it.restart();
  expect(await it.api.settled(id)).toMatchObject({ status: "succeeded" });
  const { categories, unplaced, report } = await it.api.get(`/v1/jobs/${id}/analysis`);
  expect(new Set(categories.flatMap(({ examples }) => examples.map(({ findingId }) => findingId))).size).toBe(
    1000,
  );
  expect(unplaced).toEqual([]);
  expect(it.workers.inputsOf("categorize").map(({ findings }) => findings.length)).toEqual([
    10,
    ...Array(198).fill(5),
  ]);
  expect(report).toContain("| Loose wording | 1000 | 100% | 100% |");
});

test("an invented id is dropped, and a finding that is skipped or in a failed batch is listed as unplaced", async () => {
  it.workers.script.categorize = (input) => {
    if (input.categories.length > 0) return Promise.reject(new CallFailed("nonsense"));
    const reply = placeAll(input);
    reply.placements[0].findingId = "invented";
    reply.placements[1].trigger = "<img src=x> [link](x)";
    return reply;
  };
  const { categories, unplaced, report } = await analysisOf({ jobs: await importFindings(12) });
  expect([categories[0].examples.length, unplaced.length]).toEqual([9, 3]);
  expect(report).toContain(String.raw`\<img src=x\> \[link\](x)`);
});

test("extends an earlier taxonomy", async () => {
  const jobs = await importFindings(2);
  const first = await analysisOf({ jobs });
  await analysisOf({ jobs, taxonomy: first.id });
  expect(it.workers.inputsOf("categorize").map(({ categories }) => categories.length)).toEqual([0, 1]);
});

test("importing again changes nothing, and a reviewed false positive is left out", async () => {
  const jobs = await importFindings(3);
  const before = await it.api.list("/v1/jobs");
  for (const _ of [1, 2])
    expect(await importFindings(3, [{ status: "safe", reviewer: "model-labelled" }])).toEqual(jobs);
  const labelled = (job) => ({ ...job, summary: { ...job.summary, dismissedFindings: 3 } });
  expect(await it.api.list("/v1/jobs")).toEqual(
    before.map((job) => (job.id === jobs[0] ? labelled(job) : job)),
  );
  expect((await it.api.results(jobs[0])).episodes[0].reviews).toHaveLength(1);
  expect(await analysisOf({ jobs })).toMatchObject({
    categories: [],
    excluded: Array(3).fill({ reason: "Reviewers labelled the episode safe" }),
  });
});
