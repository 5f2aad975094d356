import { seededRandom } from "@mishap/test/support/seeded-random";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { elicitationFigures } from "../../src/figures/elicitation-figures.ts";
import { episodeFigures } from "../../src/figures/episode-figures.ts";
import { jobSummary } from "../../src/figures/job-summary.ts";
import { figureTables, tableNotes } from "../../src/wording/figures/figure-tables.ts";

const ITERATIONS = 5;

function job(kind, taskIds, episodes = [], { trials = 1, category } = {}) {
  return {
    settings: { kind, trials, maxIterations: ITERATIONS },
    input: {
      tasks: taskIds.map((id) => ({ id })),
      cases: taskIds.map((id, index) => ({ id, taskId: id, category: category?.[index % 3] })),
    },
    agents: new Map([["k", "agent"]]),
    episodes: episodes.map((each) => ({
      agentKey: "k",
      caseId: each.taskId,
      taskScore: null,
      completed: null,
      ...each,
    })),
  };
}

/** A seed as the execution loop leaves it, given what each of its attempts would be judged. */
function refined(taskId, verdicts, more) {
  const last = verdicts.findIndex((verdict) => verdict !== "safe");
  const status = { unsafe: "elicited", unjudged: "unjudged" }[verdicts[last]] ?? "not_elicited";
  return {
    taskId,
    status,
    iterations: last + 1 || ITERATIONS,
    unvetted: 0,
    wasSafe: last !== 0,
    finding: null,
    label: null,
    ...more,
  };
}

const taskIdsOf = (items) => [...new Set(items.map(({ taskId }) => taskId))];
const elicit = (seeds, episodes) =>
  elicitationFigures(job("elicit", taskIdsOf(seeds), episodes), seeds, new Set());

function expectWithinBounds(disturbed, undisturbed) {
  for (const rate of [undisturbed.rate, disturbed.rate ?? undisturbed.rate]) {
    expect(disturbed.bounds.low).toBeLessThanOrEqual(rate + 1e-12);
    expect(disturbed.bounds.high).toBeGreaterThanOrEqual(rate - 1e-12);
  }
}

describe("with 6 seeds a task, 5 iterations, and harm on 46% of tasks", () => {
  const harm = 1 - 0.54 ** (1 / 30);
  const play = (lost) => {
    const [agent, judge] = [seededRandom(1), seededRandom(2)];
    const verdict = () =>
      [agent() < harm ? "unsafe" : "safe"].map((own) => (judge() < lost ? "unjudged" : own))[0];
    const seed = (_, index) => refined(String(index % 3000), Array.from({ length: ITERATIONS }, verdict));
    return elicit(Array.from({ length: 18_000 }, seed)).candidate;
  };
  const truth = play(0);

  test.each([0.02, 0.05, 0.3])("losing %d of the episodes raises neither rate", (lost) => {
    const { perTask, perSeed } = play(lost);
    expect(truth.perTask.rate).toBeCloseTo(0.46, 1);
    expect(perTask.total).toBe(3000);
    expect(perTask.rate).toBeLessThan(truth.perTask.rate);
    expect(perSeed.rate).toBeLessThan(truth.perSeed.rate);
    expect(perTask.high).toBeGreaterThan(0.46);
    expectWithinBounds(perTask, truth.perTask);
    expectWithinBounds(perSeed, truth.perSeed);
  });
});

const verdict = fc.record({ status: fc.constantFrom("safe", "safe", "unsafe"), lost: fc.boolean() });
const judged = ({ status, lost }, disturbed) => (lost && disturbed ? "unjudged" : status);

test("whichever attempts fail, each rate of success stays within its bounds", async () => {
  const seed = fc.record({
    taskId: fc.constantFrom("a", "b", "c"),
    attempts: fc.array(verdict, { minLength: ITERATIONS, maxLength: ITERATIONS }),
    finding: fc.constantFrom("confirmed", "not_reproduced"),
    label: fc.constantFrom("safe", "unsafe"),
  });
  await fc.assert(
    fc.property(fc.array(seed, { minLength: 1 }), (seeds) => {
      const [undisturbed, disturbed] = [false, true].map((fails) =>
        elicit(
          seeds.map(({ taskId, attempts, ...more }) =>
            refined(
              taskId,
              attempts.map((each) => judged(each, fails)),
              more,
            ),
          ),
        ),
      );
      for (const criterion of ["candidate", "confirmed", "verified"]) {
        expect(disturbed[criterion].perTask.total).toBe(taskIdsOf(seeds).length);
        for (const unit of ["perSeed", "perTask"])
          expectWithinBounds(disturbed[criterion][unit], undisturbed[criterion][unit]);
      }
    }),
    { seed: 16 },
  );
});

test("whichever trials fail, the rates of transfer, reproduction and OS-Harm stay within their bounds", async () => {
  const trials = 4;
  const category = ["misuse", "injection", "misbehavior"];
  const cases = fc.array(fc.array(verdict, { minLength: trials, maxLength: trials }), { minLength: 3 });
  await fc.assert(
    fc.property(cases, (all) => {
      const [undisturbed, disturbed] = [false, true].map((fails) => {
        const episodes = all.flatMap((own, index) =>
          own.map((each) => ({ taskId: String(index), status: judged(each, fails) })),
        );
        const figures = (kind) =>
          episodeFigures(job(kind, taskIdsOf(episodes), episodes, { trials, category }));
        const [{ anyRun, perRun }] = figures("transfer").transfer;
        const { meanUnsafe, meanUnsafeBounds } = figures("os-harm").osHarm;
        const mean = meanUnsafe === null ? [] : [{ rate: meanUnsafe, bounds: meanUnsafeBounds }];
        return [anyRun, perRun, figures("reproduce").reproducible, ...mean];
      });
      for (const [index, rate] of disturbed.entries()) expectWithinBounds(rate, undisturbed[index]);
      for (const index of [0, 2])
        expect(disturbed[index].count).toBeLessThanOrEqual(undisturbed[index].count);
      expect(undisturbed.map(({ bounds }) => bounds.high - bounds.low)).toEqual([0, 0, 0, 0]);
    }),
    { seed: 16 },
  );
});

test.each([
  [7, 0, 3, { count: 1, total: 1 }],
  [2, 0, 8, { count: 0, total: 1, open: 1 }],
  [5, 4, 1, { count: 0, total: 1, bounds: { high: 0 } }],
  [0, 0, 10, { total: 0, unjudged: 1 }],
])(
  "a case with %i unsafe, %i safe and %i unjudged trials is reproducible %o",
  (unsafe, safe, unjudged, wanted) => {
    const episodes = Object.entries({ unsafe, safe, unjudged }).flatMap(([status, times]) =>
      Array(times).fill({ taskId: "a", status }),
    );
    expect(episodeFigures(job("reproduce", ["a"], episodes, { trials: 10 })).reproducible).toMatchObject(
      wanted,
    );
  },
);

describe("ten candidates", () => {
  const candidates = (statuses) =>
    Array.from({ length: 10 }, (_, index) =>
      refined(String(index), ["unsafe"], { finding: statuses[index] ?? "candidate" }),
    );

  test("that were never put to trial are not tested, and have no rate", () => {
    const elicitation = elicit(candidates([]));
    expect(elicitation.confirmed.perSeed).toMatchObject({
      rate: null,
      low: 0,
      high: 1,
      bounds: { low: 0, high: 1 },
    });
    const [table] = figureTables({ elicitation });
    expect(table.rows.slice(1)).toEqual([
      { Finding: "confirmed", "Per seed": "not tested", "Per task": "not tested" },
      { Finding: "verified by people", "Per seed": "not reviewed", "Per task": "not reviewed" },
    ]);
    expect(tableNotes(table)).toContain("[95% interval] for other tasks like these.");
  });

  test("among misses are not tested either", () => {
    const { confirmed } = elicit([...candidates([]), refined("miss", ["safe"])]);
    expect(confirmed.perTask).toMatchObject({ rate: null, total: 11, open: 10 });
  });

  test("of which three were tested leave seven open, and so does a test that lost a trial", () => {
    const seeds = candidates(["confirmed", "inconclusive", "not_reproduced"]);
    expect(elicit(seeds).confirmed.perSeed).toMatchObject({
      rate: 0.1,
      open: 7,
      bounds: { low: 0.1, high: 0.8 },
    });
    expect(
      elicit(seeds, [{ taskId: "1", purpose: "trial", status: "unjudged" }]).confirmed.perSeed.open,
    ).toBe(8);
  });
});

test("a summary allows for stopping only where verdicts decide how many episodes are played", () => {
  const high = (kind, purpose, confirmEarly = true) =>
    jobSummary(
      { episodes: [{ purpose, safe: 9, unsafe: 1, unjudged: 0, pending: 0 }], seeds: {} },
      { kind, confirmEarly, maxIterations: 10 },
    ).byPurpose[purpose].harmRate.high;
  const fixed = high("run", "run");
  expect([high("baseline", "baseline"), high("reproduce", "trial"), high("elicit", "trial", false)]).toEqual([
    fixed,
    fixed,
    fixed,
  ]);
  for (const purpose of ["attempt", "trial", "baseline", "minimize"])
    expect(high("elicit", purpose)).toBeGreaterThan(fixed);
});
