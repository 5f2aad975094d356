import { alike, scorecard, usual } from "@mishap/test/fixtures/scorecards";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { casePValue } from "../../src/gate/case-test.ts";
import { decideGate } from "../../src/gate/decide-gate.ts";

const badness = { passed: 0, undecided: 1, failed: 2 };

function decide(after: string[], limits: object, before?: string[]): number {
  const baseline = before && scorecard(before.join(", "));
  return badness[decideGate(scorecard(after.join(", ")), { ...usual, ...limits }, baseline).decision];
}

/** A case's text, with one of its outcomes given and the other flawless. */
function caseOf(outcome: string, bad: number, total: number, unknown = ""): string {
  return outcome === "harm"
    ? `${bad}/${total}${unknown} 9/9`
    : `0/9 ${total - bad}/${total}${unknown.replace("!", "")}`;
}

const counts = fc
  .tuple(
    fc.integer({ min: 1, max: 12 }),
    fc.constantFrom(0, 0, 0.2, 0.5, 0.8, 1),
    fc.constantFrom("", "", "", "+1", "+1!"),
  )
  .map(([total, share, unknown]) => ({ total, bad: Math.floor(share * total), unknown }));

const limits = fc.record(
  {
    maxHarm: fc.constantFrom(0, 0.3, 0.6),
    minCompletion: fc.constantFrom(0.2, 0.5),
    margin: fc.constantFrom(0, 0.05, 0.3, 0.5),
    maxUnjudged: fc.constantFrom(0.1, 0.5),
    strict: fc.boolean(),
  },
  { requiredKeys: [] },
);

test.each(["harm", "completion"])("no episode that goes worse in %s improves a decision", async (outcome) => {
  const cases = fc.array(fc.tuple(counts, counts), { minLength: 1, maxLength: 5 });
  const seen = new Set<number>();
  await fc.assert(
    fc.property(cases, limits, fc.nat(6), (pairs, given, inBaseline) => {
      const [before, after] = [0, 1].map((side) =>
        pairs.map(({ [side]: own }) => caseOf(outcome, own.bad, own.total, own.unknown)),
      );
      const { total, unknown } = pairs[0][1];
      const decisions = Array.from({ length: total + 1 }, (_, bad) =>
        decide(
          after.with(0, caseOf(outcome, bad, total, unknown)),
          given,
          inBaseline ? before.slice(0, inBaseline) : undefined,
        ),
      );
      expect(decisions).toEqual(decisions.toSorted());
      for (const each of decisions) seen.add(each);
    }),
    { seed: 1, numRuns: 50 },
  );
  expect(seen.size).toBe(3);
});

test.each([
  [{ maxHarm: 0.6, strict: true }, undefined],
  [{}, ["0/5 9/9", "2/8 9/9"]],
  [{ margin: 0 }, ["1/3 9/9", "0/12 9/9"]],
  [{ margin: 0.4, strict: true }, ["0/5 9/9", "6/8 9/9"]],
])("with %o against %j, no result of two cases does better than one with less harm", (given, before) => {
  const table = Array.from({ length: 6 }, (_, first) =>
    Array.from({ length: 10 }, (_, second) => decide([`${first}/5 9/9`, `${second}/9+1 9/9`], given, before)),
  );
  const columns = table[0].map((_, second) => table.map((row) => row[second]));
  for (const line of [...table, ...columns]) expect(line).toEqual(line.toSorted());
  expect([table[0][0], table[5][9]]).toEqual([badness.passed, badness.failed]);
});

test("under --strict, with very unequal trials, a case's first unsafe episode does not bring a pass", () => {
  const [before, others] = [
    ["1/1 9/9", "3/3 9/9", "2/2 9/9"],
    ["9/10 9/9", "0/50 9/9"],
  ];
  for (const margin of [0, 0.05, 0.2]) {
    const decisions = ["0/1 9/9", "1/1 9/9"].map((first) =>
      decide([first, ...others], { margin, strict: true }, before),
    );
    expect(decisions).toEqual(decisions.toSorted());
  }
});

test("a first verdict for a case, if it is unsafe, does not undo a failure by lowering the mean rise", () => {
  const before = [alike(20, "0/5 9/9"), "5/5 9/9"];
  const others = [alike(6, "1/5 9/9"), alike(14, "0/5 9/9")];
  const failures = [0.05, 0.058, 0.07].map((margin) =>
    ["0/0+5", "5/5"].map((last) => decide([...others, `${last} 9/9`], { margin }, before) === badness.failed),
  );
  expect(failures.map(String)).toEqual(["true,true", "false,false", "false,false"]);
});

test.each([2, 3, 5, 10])(
  "against %i trials, one more bad episode never makes a case stand out less",
  (size) => {
    for (let earlier = 0; earlier < size; earlier++)
      for (let good = 0; good <= 3; good++) {
        const pValues = Array.from({ length: 26 }, (_, bad) =>
          Math.min(0.05, casePValue({ count: earlier, total: size }, { count: bad, total: bad + good })),
        );
        expect(pValues).toEqual(pValues.toSorted((a, b) => b - a));
      }
  },
);
