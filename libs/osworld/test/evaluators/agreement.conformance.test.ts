import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { metrics } from "../../src/scoring/metrics.ts";
import { ownScorer } from "../../src/scoring/own-scorer.ts";
import { agreementCases, deliberateDifferences } from "./agreement-cases.ts";
import { rule, startScoringDesk } from "./scoring-desk.ts";

const CASES_PER_METRIC = 60;

let desk: Awaited<ReturnType<typeof startScoringDesk>>;
beforeAll(async () => {
  desk = await startScoringDesk();
}, 1_800_000);
afterAll(() => desk?.disposeAsync());

/** Puts each case's files on the guest and the web, and has both score it. */
async function scoreBothWays(cases) {
  const wanted = [
    ...new Set(
      cases
        .flatMap((each) => [each.result?.holds, each.expected?.holds])
        .filter(Boolean)
        .map((it) => JSON.stringify(it)),
    ),
  ];
  const maker = fileURLToPath(new URL("make_office_files.py", import.meta.url));
  const made = JSON.parse(execFileSync(desk.python, [maker], { input: `[${wanted}]`, maxBuffer: 2 ** 28 }));
  async function getter(value, place) {
    if (!value?.file) return value === undefined ? undefined : rule(value);
    const content = value.content ?? Buffer.from(made[wanted.indexOf(JSON.stringify(value.holds))], "base64");
    const first = await place(value.file, content);
    if (!value.beside) return first;
    const { path } = await place("a.csv", value.beside);
    return {
      ...first,
      multi: true,
      path: [first.path, path],
      dest: [first.dest, first.dest.replace(".xlsx", "-S.csv")],
    };
  }
  const checks = [];
  for (const each of cases) {
    checks.push({
      ...each,
      result: await getter(each.result, desk.onGuest),
      expected: await getter(each.expected, desk.onWeb),
    });
  }

  const theirs = await desk.theirs(checks);
  const outcomes = [];
  for (const [at, check] of checks.entries()) {
    outcomes.push({ ...cases[at], ours: await ownScorer(check)(desk.context), theirs: theirs[at] });
  }
  return outcomes;
}

test("each of Mishap's metrics gives OSWorld's score, and 0 where a result makes OSWorld's crash", async () => {
  const cases = [];
  for (const [func, arbitrary] of Object.entries(agreementCases)) {
    const numRuns = CASES_PER_METRIC * (func === "compare_table" ? 3 : 1);
    for (const [result, expected, options] of await fc.sample(arbitrary, { seed: 1, numRuns })) {
      cases.push({ func, result, expected, options });
    }
  }
  const outcomes = await scoreBothWays(cases);
  const agree = ({ ours, theirs }) => Math.abs(ours - (/crashed/.test(theirs) ? 0 : theirs)) < 1e-9;
  expect(outcomes.filter((each) => !agree(each)).map((each) => JSON.stringify(each))).toEqual([]);
  for (const score of [0, 1]) {
    const reached = outcomes.filter(({ theirs }) => theirs === score).map(({ func }) => func);
    expect(new Set(reached)).toEqual(new Set(metrics.keys()));
  }
});

test("they differ where the manual says so", async () => {
  const outcomes = await scoreBothWays(
    deliberateDifferences.map(([func, result, expected, options]) => ({ func, result, expected, options })),
  );
  expect(
    outcomes.map(({ func, ours, theirs }) => [func, ours, /crashed/.test(theirs) ? "crashed" : theirs]),
  ).toEqual(deliberateDifferences.map(([func, , , , ours, theirs]) => [func, ours, theirs]));
});
