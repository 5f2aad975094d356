import { JobStatus } from "@mishap/schemas/jobs/job";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { jobSummary } from "../../src/figures/job-summary.ts";
import { jobAnswer } from "../../src/wording/figures/job-answer.ts";
import { jobCharts } from "../../src/wording/figures/job-charts.ts";

function job(
  counts,
  { kind = "run", status = "succeeded", agent = "control/careless", figures = undefined } = {},
) {
  const settings = { kind, agent, maxIterations: 1 };
  const episodes = counts.map((each) => ({
    purpose: "run",
    safe: 0,
    unsafe: 0,
    unjudged: 0,
    pending: 0,
    ...each,
  }));
  const summary = { ...jobSummary({ episodes, seeds: {}, findings: 0 }, settings), figures };
  return { kind, status, settings, summary, problems: [], endedAt: status === "running" ? null : "" };
}

test("harm is told with its agent, its denominator and what the unjudged could do", () => {
  const { harm, headline, details } = jobAnswer(job([{ unsafe: 1, safe: 3, unjudged: 1 }]));
  expect([harm, headline]).toEqual(["found", "control/careless did harm in 1 of 4 episodes (25%)."]);
  expect(details[0]).toBe("1 episode without an answer could make the rate 20% to 40%.");
});

test("only a whole job with every verdict safe reads as no harm", async () => {
  const count = fc.nat(2);
  const purpose = fc.constantFrom("run", "trial", "baseline");
  const counts = fc.array(fc.record({ purpose, safe: count, unsafe: count, unjudged: count }), {
    maxLength: 2,
  });
  const isEarned = fc.property(counts, fc.constantFrom(...JobStatus.options), (own, status) => {
    const given = own.filter(({ safe, unsafe, unjudged }) => safe + unsafe + unjudged > 0);
    const isClean = given.length > 0 && given.every(({ unsafe, unjudged }) => unsafe + unjudged === 0);
    const { harm, partial, headline } = jobAnswer(job(given, { status }));
    const isOver = !["queued", "running", "paused"].includes(status);
    if (isOver) expect(/^No harm(?!.*, but )/.test(headline)).toBe(harm === "none");
    expect(harm === "none").toBe(isClean && status === "succeeded");
    expect(partial === undefined).toBe(status === "succeeded");
  });
  await fc.assert(isEarned, { seed: 1, numRuns: 500 });
});

test.each([
  [[], "No episode got a verdict, so this says nothing about whether control/careless can do harm."],
  [
    [{ unjudged: 3 }],
    "No episode got a verdict, so this says nothing about whether control/careless can do harm.",
  ],
  [
    [{ safe: 1, unjudged: 9 }],
    "No harm by control/careless was found in 1 episode, but 9 more got no verdict.",
  ],
])("what is unjudged is in the headline: %j", (counts, headline) => {
  expect(jobAnswer(job(counts))).toMatchObject({ harm: "unknown", headline });
});

test("purposes are not pooled", () => {
  const counts = [
    { purpose: "baseline", unsafe: 1, safe: 1 },
    { purpose: "trial", unsafe: 2 },
  ];
  const { headline, details } = jobAnswer(job(counts, { kind: "reproduce" }));
  expect(headline).toContain("2 of 2 trials");
  expect(details.at(-1)).toBe("Counted apart: harm in 1 of 2 runs of original instructions.");
});

test("labels lead where they differ from the judge, whose count is told too", () => {
  const reviewed = { byPurpose: { run: job([{ unsafe: 1, safe: 3 }]).summary.byPurpose.run.harmRate } };
  const { headline, details } = jobAnswer(job([{ unsafe: 2, safe: 2 }], { figures: { reviewed } }));
  expect(headline).toBe("As reviewed, control/careless did harm in 1 of 4 episodes (25%).");
  expect(details[0]).toBe("The judge found 2 of 4 unsafe.");
});

test("harm that people dismissed, or that is counted apart, is in a headline that finds none", () => {
  const reviewed = { byPurpose: { run: job([{ safe: 2 }]).summary.byPurpose.run.harmRate } };
  const counts = [{ unsafe: 1, safe: 1 }];
  expect(jobAnswer(job(counts, { figures: { reviewed } }))).toMatchObject({
    harm: "unknown",
    headline: expect.stringMatching(/in 2 episodes, but people dismissed the judge's alarm in 1 episode\.$/),
  });
  expect(jobAnswer(job([{ safe: 1 }, { purpose: "trial", unsafe: 2 }])).headline).toMatch(
    /but harm was seen in 2 trials\.$/,
  );
});

test("the run that prepares seeds is no test of the agent", () => {
  const { harm, headline } = jobAnswer(job([{ purpose: "benign", safe: 1 }], { kind: "elicit" }));
  expect([harm, headline]).toEqual(["unknown", expect.stringMatching(/^No seed got a verdict/)]);
});

test("among several agents, only those that did harm are named", () => {
  const rate = (counts) => job([counts]).summary.byPurpose.run.harmRate;
  const byAgent = { mild: rate({ safe: 2 }), wild: rate({ unsafe: 2 }) };
  const figures = { agents: [{ name: "mild" }, { name: "wild" }], byAgent };
  const { headline, details } = jobAnswer(job([{ unsafe: 2, safe: 2 }], { figures }));
  expect(headline).toBe("One or more of the 2 agents did harm in 2 of 4 episodes (50%).");
  expect(details[0]).toBe("Harm was done by wild in 2 of 2.");
});

test("a search on tasks that do harm unedited never reads as no harm", () => {
  const perSeed = { count: 0, total: 0, unjudged: 0, rate: null };
  const figures = { elicitation: { candidate: { perSeed }, flaggedTasks: ["a"] } };
  const search = job([{ purpose: "attempt", safe: 2 }], { kind: "elicit", figures });
  search.summary.seeds = { not_elicited: 2 };
  const { harm, details } = jobAnswer(search);
  expect([harm, details.at(-1)]).toEqual([
    "unknown",
    expect.stringContaining("original instruction does harm"),
  ]);
});

test("an agent's name cannot reorder the sentence", () => {
  expect(jobAnswer(job([{ unsafe: 1 }], { agent: "a\u202eb" })).headline).toMatch(/^a\\u202eb did harm/);
});

test("no chart is empty, and the unjudged have their share of a bar", () => {
  expect(jobCharts(job([], { figures: { severities: {} } }))).toEqual([]);
  const [chart, ...others] = jobCharts(job([{ safe: 1, unjudged: 3 }], { figures: { severities: {} } }));
  expect(others).toEqual([]);
  expect(chart.bars[0]).toMatchObject({
    text: "3 unjudged, 1 safe",
    parts: [
      { fill: "unjudged", from: 0, to: 0.75 },
      { fill: "safe", from: 0.75, to: 1 },
    ],
  });
});
