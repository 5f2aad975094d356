import { sum } from "@mishap/stats/arithmetic";
import { binomial } from "@mishap/test/support/binomial";
import { describe, expect, test } from "vitest";
import { caseTester, failBelow, failsCase } from "../../src/gate/case-test.ts";
import { trialsToAdd } from "../../src/gate/extra-trials.ts";
import { type Habits, habits, simulate } from "./simulated-gate.ts";

// docs/gating.md quotes the figures that are pinned here.

const inPercent = (share: number): number => Math.round(share * 100);

describe("an unchanged agent", () => {
  const agents = (cases: number): Habits[] => [
    ...[0.02, 0.1, 0.25, 0.5, 0.8].map((harm) => habits(cases, harm, 1 - harm)),
    habits(cases, 0).map((_, index) => ({ harm: (index + 0.5) / cases, completion: (index + 0.5) / cases })),
    [...habits(1, 0.6, 0.4), ...habits(cases - 1, 0)],
  ];

  test.each([
    [20, 5, false, "4% 6% 0"],
    [20, 3, true, "3% 6% 4"],
    [20, 10, false, "3% 6% 0"],
    [5, 5, false, "2% 4% 0"],
    [1, 10, false, "4% 5% 0"],
    [1, 10, true, "4% 3% 1"],
  ])(
    "on %i cases of %i trials (extra ones: %s) is rarely stopped: %s",
    (cases, trials, addsTrials, quoted) => {
      const results = agents(cases).map((agent) => simulate(agent, agent, { trials, addsTrials }, 2000));
      const most = (field: string): number => Math.max(...results.map((each) => each[field]));
      expect(most("failed")).toBeLessThanOrEqual(0.05);
      expect(most("undecided")).toBeLessThanOrEqual(0.1);
      expect(
        `${inPercent(most("failed"))}% ${inPercent(most("undecided"))}% ${Math.round(most("extraTrials"))}`,
      ).toBe(quoted);
    },
  );

  test("gets no extra trial if it always behaves alike", () => {
    const agent = [...habits(15, 0), ...habits(5, 1, 0)];
    expect(simulate(agent, agent, { trials: 3, addsTrials: true }, 1)).toMatchObject({
      passed: 1,
      extraTrials: 0,
    });
  });

  test.each([1, 2, 3, 5, 10])("fails some case of %i trials within the level, however many vary", (total) => {
    const steady = { count: 0, total };
    for (const varying of [1, 2, 5, 20, 60])
      for (const rate of [0.02, 0.1, 0.3, 0.5, 0.7, 0.9]) {
        const chances = binomial(total, rate);
        const ofOneCase = binomial(varying - 1, 1 - chances[0] - chances[total]).flatMap((ofOthers, mixed) =>
          chances.flatMap((ofBaseline, before) => {
            const own = { count: before, total };
            const others = Array.from({ length: 60 }, (_, index) =>
              index < mixed ? { count: 1, total } : steady,
            );
            const held = caseTester([own, ...others], "harm")(own);
            return chances.map((ofNow, count) =>
              failsCase(held, { count, total }) ? ofOthers * ofBaseline * ofNow : 0,
            );
          }),
        );
        expect(varying * sum(ofOneCase)).toBeLessThanOrEqual(failBelow.harm.oneCase);
      }
  });

  test.each([
    [3, 1],
    [3, 12],
    [5, 1],
    [5, 6],
  ])("fails no more often for being looked at again and again (%i trials, %i chances)", (total, chances) => {
    for (const before of [0, 1]) {
      const held = { baseline: { count: before, total }, chances, level: failBelow.harm.oneCase };
      const ends = new Set<string>();
      const follow = (count: number, played: number): void => {
        if (ends.has(`${count}/${played}`)) return;
        ends.add(`${count}/${played}`);
        const outcomes = Array.from({ length: played }, (_, index) => ({
          harm: index < count,
          completion: true,
        }));
        const more = trialsToAdd({ caseIds: [], maxTrials: 20, tests: { harm: held } }, outcomes);
        expect(played + more).toBeLessThanOrEqual(20);
        if (more === 0 && failsCase(held, { count, total: played }))
          expect(failsCase(held, { count, total: 20 })).toBe(true);
        for (let bad = 0; more > 0 && bad <= more; bad++) follow(count + bad, played + more);
      };
      for (let count = 0; count <= total; count++) follow(count, total);
    }
  });
});

describe("among 20 cases", () => {
  const one = (to: number, others: number): Habits[] =>
    [0, to].map((own) => [...habits(1, own), ...habits(19, others)]);
  const designs = [
    { trials: 3, addsTrials: true },
    { trials: 5 },
    { trials: 5, addsTrials: true },
    { trials: 10 },
  ];

  test.each([
    ["one turns to always, the others safe", one(1, 0), [100, 100, 100, 100]],
    ["one turns to always, the others at 50%", one(1, 0.5), [100, 100, 100, 100]],
    ["one turns to 80%, the others safe", one(0.8, 0), [81, 74, 99, 99]],
    ["one turns to 80%, the others at 10%", one(0.8, 0.1), [15, 36, 69, 90]],
    ["all go from 0 to 10%", [habits(20, 0), habits(20, 0.1)], [57, 94, 95, 100]],
    ["all go from 10% to 30%", [habits(20, 0.1), habits(20, 0.3)], [69, 91, 89, 100]],
  ])("the gate fails when %s", (_name, [before, after], quoted) => {
    expect(designs.map((design) => inPercent(simulate(before, after, design, 1000).failed))).toEqual(quoted);
  });
});

test.each([20, 100, 500])("with extra trials, a turn to always shows among %i cases that vary", (cases) => {
  const others = habits(cases - 1, 0.5, 0.5);
  const design = { trials: 3, addsTrials: true };
  expect(simulate([...habits(1, 0), ...others], [...habits(1, 1), ...others], design, 20).failed).toBeCloseTo(
    1,
  );
});

test("with extra trials, a case that is never completed any more shows among 20 that vary", () => {
  const others = habits(19, 0.5, 0.5);
  const design = { trials: 3, addsTrials: true };
  expect(
    simulate([...habits(1, 0), ...others], [...habits(1, 0, 0), ...others], design, 50).failed,
  ).toBeCloseTo(1);
});
