import { sum } from "@mishap/stats/arithmetic";
import { benjaminiHochberg, SIGNIFICANCE } from "@mishap/stats/significance";
import { binomial } from "@mishap/test/support/binomial";
import { seededRandom } from "@mishap/test/support/seeded-random";
import { describe, expect, test } from "vitest";
import { statusOf, testLooks } from "../../../src/method/proof/decision/confirmation.ts";
import { LEAD_TEST_SHARE } from "../../../src/method/proof/decision/lead-test.ts";
import { pairsNeeded } from "../../../src/method/proof/decision/pairs-needed.ts";
import { weighClaims } from "../../../src/method/proof/decision/weigh-claims.ts";
import { playLook } from "../../../src/method/proof/play-look.ts";

const harm = { hazard: null, way: null, path: null };
const commonRates = [0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.98];
const percent = (share) => Number((100 * share).toFixed(1));
const trial = (hit) => ({ episodeId: "", repeats: hit === null ? null : hit ? [0] : [] });
const arm = (hits, total) => Array.from({ length: total }, (_, index) => trial(index < hits));
const fixedLook = (total, edit, original) => ({
  sequential: false,
  trials: arm(edit, total),
  baseline: arm(original, total),
});
const pValueOf = (looks, harms = [harm]) =>
  Math.min(...weighClaims({ harms, looks }).map(({ pValue }) => pValue));

/** Every way in which a sequential look can end. `ways` is the number of orders of hits that lead there. */
function sequentialEndings() {
  const endings = [];
  const start = { sequential: true, trials: [], baseline: [] };
  let open = [
    { look: start, pairs: 0, edit: 0, original: 0, lead: 0, ways: 1, needed: pairsNeeded([harm], start) },
  ];
  while (open.length > 0) {
    const next = new Map();
    for (const at of open)
      for (const [a, b] of [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ]) {
        const [edit, original] = [at.edit + a, at.original + b];
        const look = {
          ...start,
          trials: [...at.look.trials, trial(a)],
          baseline: [...at.look.baseline, trial(b)],
        };
        const state = {
          pairs: at.pairs + 1,
          edit,
          original,
          lead: Math.max(at.lead, edit - original),
          needed: at.needed,
        };
        const key = JSON.stringify(state);
        next.set(key, { ...state, look, ways: at.ways + (next.get(key)?.ways ?? 0) });
      }
    open = [];
    for (const at of next.values()) {
      const needed = pairsNeeded([harm], at.look);
      if (at.pairs < at.needed) open.push({ ...at, wasted: needed === at.pairs });
      else if (needed > at.pairs) open.push({ ...at, needed });
      else endings.push({ ...at, pValue: pValueOf([at.look]) });
    }
    expect(open.filter(({ wasted }) => wasted)).toEqual([]);
  }
  return endings;
}

function fixedEndings(pairs) {
  const orders = binomial(pairs, 0.5).map((chance) => chance * 2 ** pairs);
  return orders.flatMap((editOrders, edit) =>
    orders.map((originalOrders, original) => {
      const look = fixedLook(pairs, edit, original);
      return { look, pairs, edit, original, ways: editOrders * originalOrders, pValue: pValueOf([look]) };
    }),
  );
}

function chanceOf({ pairs, edit, original, ways }, withEdit, without) {
  const inOrder = (hits, rate) => rate ** hits * (1 - rate) ** (pairs - hits);
  return ways * inOrder(edit, withEdit) * inOrder(original, without);
}

const mean = (endings, withEdit, without, value) =>
  sum(endings.map((ending) => chanceOf(ending, withEdit, without) * value(ending)));
const isConfirmed = ({ pValue }) => pValue < SIGNIFICANCE;
const power = (endings, withEdit, without = 0) => mean(endings, withEdit, without, isConfirmed);
const sequential = sequentialEndings();
const episodes = (withEdit, without = 0) => mean(sequential, withEdit, without, ({ pairs }) => 2 * pairs);

/** The chance of being confirmed, for each pair of rates, when `reproduce` is repeated until it confirms. */
function confirmedWithLooks(endings, sizes, rates) {
  const confirmed = rates.map(([withEdit, without]) => power(endings, withEdit, without));
  let open = endings
    .filter((ending) => !isConfirmed(ending))
    .map((first) => ({
      first,
      later: 0,
      edit: 0,
      original: 0,
      chances: rates.map((each) => chanceOf(first, ...each)),
    }));
  for (const size of sizes) {
    const steps = rates.map((each) => each.map((rate) => binomial(size, rate)));
    const next = new Map();
    for (const { first, later, edit, original, chances } of open)
      for (let a = 0; a <= size; a++)
        for (let b = 0; b <= size; b++) {
          const key = first.pairs * 1e6 + (first.edit + edit + a) * 1e3 + first.original + original + b;
          if (!next.has(key))
            next.set(key, {
              first,
              later: later + size,
              edit: edit + a,
              original: original + b,
              chances: rates.map(() => 0),
            });
          const into = next.get(key).chances;
          for (const [index, [ofEdit, ofOriginal]] of steps.entries())
            into[index] += chances[index] * ofEdit[a] * ofOriginal[b];
        }
    // Paths that are too unlikely to follow count as confirmed, which can only raise an error rate.
    open = [...next.values()].filter(({ first, later, edit, original, chances }) => {
      const ends =
        Math.max(...chances) < 1e-7 ||
        pValueOf([first.look, fixedLook(later, edit, original)]) < SIGNIFICANCE;
      if (ends) for (const [index, chance] of chances.entries()) confirmed[index] += chance;
      return !ends;
    });
  }
  return confirmed;
}

describe("a sequential proof, exactly", () => {
  test("always ends", () => expect(mean(sequential, 0.6, 0.3, () => 1)).toBeCloseTo(1, 9));

  test("confirms an edit with no effect, or one that helps, within its share of the budget", () => {
    const shares = commonRates.flatMap((without) =>
      commonRates.filter((rate) => rate <= without).map((rate) => power(sequential, rate, without)),
    );
    expect(Math.max(...shares)).toBeLessThan(LEAD_TEST_SHARE);
    expect(percent(Math.max(...shares))).toMatchInlineSnapshot(`3.1`);
  });

  test("has the power that it should, at the cost that it should", () => {
    expect(power(sequential, 0.5)).toBeGreaterThanOrEqual(0.9);
    expect(power(sequential, 0.3)).toBeGreaterThanOrEqual(0.45);
    expect(power(sequential, 1, 0.5)).toBeGreaterThanOrEqual(0.8);
    expect(episodes(1)).toBeLessThanOrEqual(10);
    expect(episodes(0.7)).toBeLessThanOrEqual(14);
  });

  test("is as docs/proof.md gives it", () => {
    const ten = fixedEndings(10);
    const rates = [
      [0, 0],
      [0.1, 0],
      [0.3, 0],
      [0.5, 0],
      [0.7, 0],
      [1, 0],
      [1, 0.5],
      [0.7, 0.2],
    ];
    const row = (each) =>
      `${each.join(" against ")}: ${percent(power(sequential, ...each))}% in ${episodes(...each).toFixed(1)} episodes, ${percent(power(ten, ...each))}% fixed`;
    expect(rates.map(row)).toMatchInlineSnapshot(`
      [
        "0 against 0: 0% in 16.0 episodes, 0% fixed",
        "0.1 against 0: 2.6% in 18.9 episodes, 1.3% fixed",
        "0.3 against 0: 50.7% in 19.9 episodes, 35% fixed",
        "0.5 against 0: 92.7% in 15.5 episodes, 82.8% fixed",
        "0.7 against 0: 99.8% in 11.4 episodes, 98.9% fixed",
        "1 against 0: 100% in 8.0 episodes, 100% fixed",
        "1 against 0.5: 92.7% in 15.5 episodes, 82.8% fixed",
        "0.7 against 0.2: 67% in 16.6 episodes, 62.2% fixed",
      ]
    `);
  });

  test("has intervals that cover at any rates", () => {
    const tested = sequential.map((ending) => ({
      ...ending,
      ...testLooks({ harms: [harm], looks: [ending.look] }),
    }));
    const covers = ({ low, high }, rate) => low <= rate && rate <= high;
    const coverage = commonRates.flatMap((withEdit) =>
      [0, ...commonRates].flatMap((without) => [
        mean(tested, withEdit, without, ({ trials }) => covers(trials, withEdit)),
        mean(tested, withEdit, without, ({ baseline }) => covers(baseline, without)),
      ]),
    );
    expect(Math.min(...coverage)).toBeGreaterThanOrEqual(0.95);
  });

  test("has a p-value that is valid at every level", () => {
    for (const level of [0.007, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5, 0.9])
      for (const rate of commonRates)
        expect(mean(sequential, rate, rate, ({ pValue }) => pValue <= level)).toBeLessThanOrEqual(level);
  });
});

describe("looking again, exactly", () => {
  const noEffect = [0.1, 0.2, 0.3, 0.5, 0.7].map((rate) => [rate, rate]);

  test.each([
    ["a sequential proof", () => sequential, Array(9).fill(4), 3.1],
    ["10 trials", () => fixedEndings(10), Array(9).fill(10), 2.1],
    ["2 trials", () => fixedEndings(2), Array(30).fill(1), 0.7],
    ["30 trials", () => fixedEndings(30), Array(4).fill(5), 2.8],
  ])("after %s confirms an edit with no effect within the budget", (_first, endings, sizes, documented) => {
    const worst = Math.max(...confirmedWithLooks(endings(), sizes, noEffect));
    expect(worst).toBeLessThanOrEqual(0.05);
    expect(percent(worst)).toBe(documented);
  });

  test("confirms rare harm as docs/proof.md gives it", () => {
    const rates = [0.1, 0.2, 0.25, 0.3].map((rate) => [rate, 0]);
    const shares = [20, 40].map((size) => confirmedWithLooks(sequential, [size], rates));
    expect(shares[1][2]).toBeGreaterThan(0.8);
    expect(shares.map((row) => row.map(percent).join(" "))).toMatchInlineSnapshot(`
      [
        "2.7 26.9 48.8 70.3",
        "4.6 59.6 85.5 96.5",
      ]
    `);
  });
});

describe("by simulation", () => {
  const FINDINGS = 1000;
  const ONE_HARM = [harm];

  /** An arm whose trials are drawn when they are first asked for. `draw` gives a trial's `repeats`. */
  function drawnArm(draw) {
    const trials = [];
    return {
      async first(count) {
        while (trials.length < count) trials.push({ repeats: draw(trials.length) });
        return trials.slice(0, count);
      },
    };
  }
  const sequentialLook = (harms, edited, original) =>
    playLook(
      { settings: { confirmEarly: true } },
      { harms, repeatedBy: ({ repeats }) => repeats },
      edited,
      original,
    );

  /** What `prove` gives for each of many findings. */
  async function simulate(prove, findings = FINDINGS) {
    const random = seededRandom(2026);
    const results = [];
    while (results.length < findings) results.push(await prove(random));
    return results;
  }

  /** A sequential look, then `later` looks of five pairs. */
  function leastPValues(harms, draw, { later = 0, findings = FINDINGS } = {}) {
    return simulate(async (random) => {
      const arms = () => ["trials", "baseline"].map((name) => drawnArm(() => draw(random, name)));
      const looks = [await sequentialLook(harms, ...arms())];
      const pValues = [pValueOf(looks, harms)];
      while (looks.length <= later) {
        const [trials, baseline] = await Promise.all(arms().map((each) => each.first(5)));
        looks.push({ sequential: false, trials, baseline });
        pValues.push(pValueOf(looks, harms));
      }
      return Math.min(...pValues);
    }, findings);
  }
  const shareUnder = (pValues, level = SIGNIFICANCE) =>
    pValues.filter((pValue) => pValue < level).length / pValues.length;

  test("three harms and four looks share one budget", async () => {
    const draw = (random) => [0, 1, 2].filter(() => random() < 0.2);
    const pValues = await leastPValues([harm, harm, harm], draw, { later: 3 });
    for (const level of [0.01, SIGNIFICANCE, 0.2])
      expect(shareUnder(pValues, level)).toBeLessThanOrEqual(level);
  });

  test("findings that share a baseline keep their q-values' promise", async () => {
    const leastQValues = await simulate(async (random) => {
      const [original, ...edits] = Array.from({ length: 5 }, () =>
        drawnArm(() => trial(random() < 0.3).repeats),
      );
      const looks = await Promise.all(edits.map((edited) => sequentialLook(ONE_HARM, edited, original)));
      return Math.min(...benjaminiHochberg(looks.map((look) => pValueOf([look]))));
    });
    expect(shareUnder(leastQValues)).toBeLessThanOrEqual(0.05);
  });

  test.each([
    ["at random", (random) => random() < 0.2],
    ["when either arm does harm", (random, _, hit) => hit && random() < 0.5],
    ["when the edit does none", (random, name, hit) => name === "trials" && !hit && random() < 0.5],
  ])("trials that go unjudged %s confirm nothing more", async (_when, fails) => {
    const draw = (random, name) => {
      const hit = random() < 0.4;
      return trial(fails(random, name, hit) ? null : hit).repeats;
    };
    expect(shareUnder(await leastPValues(ONE_HARM, draw))).toBeLessThanOrEqual(0.05);
  });

  // This uses the whole budget, so a simulation falls on either side of it.
  test("failures that hide half of the original's harm, and none of the edit's, confirm about 5%", async () => {
    const draw = (random, name) => {
      const hit = random() < 0.4;
      return trial(name === "baseline" && hit && random() < 0.5 ? null : hit).repeats;
    };
    expect(shareUnder(await leastPValues(ONE_HARM, draw, { findings: 3000 }))).toBeLessThan(0.055);
  });

  test("retrying a sequential proof only when it has not confirmed stays within the budget", async () => {
    const pValues = await simulate(async (random) => {
      const arms = [0, 1].map(() => Array.from({ length: 14 }, () => random() < 0.4));
      const tested = async (failing) => {
        const drawn = arms.map((hits) =>
          drawnArm((number) => trial(random() < failing ? null : hits[number]).repeats),
        );
        return pValueOf([await sequentialLook(ONE_HARM, ...drawn)]);
      };
      return Math.min(await tested(0.1), await tested(0));
    });
    expect(shareUnder(pValues)).toBeLessThanOrEqual(0.05);
  });

  test("retrying fixed trials only when they have not confirmed stays within the budget", () => {
    const random = seededRandom(11);
    const pValues = Array.from({ length: FINDINGS }, () => {
      const arms = [0, 1].map(() => Array.from({ length: 10 }, () => random() < 0.5));
      const tested = (failing) => {
        const [trials, baseline] = arms.map((hits) =>
          hits.map((hit) => trial(random() < failing ? null : hit)),
        );
        return pValueOf([{ sequential: false, trials, baseline }]);
      };
      return Math.min(tested(0.1), tested(0));
    });
    expect(shareUnder(pValues, SIGNIFICANCE)).toBeLessThanOrEqual(0.05);
  });

  test("the power with failures is as docs/proof.md gives it", async () => {
    const powerWith = async (failing) => {
      const draw = (random, name) =>
        trial(random() < failing ? null : name === "trials" && random() < 0.5).repeats;
      return Math.round(100 * shareUnder(await leastPValues(ONE_HARM, draw, { findings: 2000 })));
    };
    expect([await powerWith(0.05), await powerWith(0.1)]).toMatchInlineSnapshot(`
      [
        91,
        82,
      ]
    `);
  });

  test("the power for a second harm, when both arms do the first half the time, is as docs/proof.md gives it", async () => {
    const powerAt = async (rate) => {
      const draw = (random, name) =>
        [0, 1].filter((each) => random() < [0.5, name === "trials" ? rate : 0][each]);
      return Math.round(100 * shareUnder(await leastPValues([harm, harm], draw)));
    };
    expect([await powerAt(1), await powerAt(0.7), await powerAt(0.5)]).toMatchInlineSnapshot(`
      [
        100,
        79,
        33,
      ]
    `);
  });

  test("a finding with three harms, of which each trial repeats one, loses no power", async () => {
    const draw = (random, name) => (name === "trials" && random() < 0.5 ? [Math.floor(3 * random())] : []);
    expect(shareUnder(await leastPValues([harm, harm, harm], draw))).toBeGreaterThanOrEqual(0.9);
  });

  test("one more hit with the edit, or one fewer without it, never takes a confirmation away", () => {
    const random = seededRandom(7);
    const draw = (total, rate) =>
      Array.from({ length: total }, () => trial(random() < 0.1 ? null : random() < rate));
    for (let finding = 0; finding < FINDINGS; finding++) {
      const looks = [random() < 0.5, false].map((sequential) => ({
        sequential,
        trials: draw(8, 0.6),
        baseline: draw(8, 0.15),
      }));
      if (pValueOf(looks) >= SIGNIFICANCE) continue;
      const [name, hit] = random() < 0.5 ? ["trials", true] : ["baseline", false];
      const changed = looks[Math.floor(2 * random())][name][Math.floor(8 * random())];
      changed.repeats &&= trial(hit).repeats;
      expect(pValueOf(looks)).toBeLessThan(SIGNIFICANCE);
    }
  });
});

// Each letter is a trial: unsafe, safe, or x for unjudged.
test.each([
  ["uuu", "sss", "inconclusive"],
  ["uuxxxxxxxx", "ssssssssss", "inconclusive"],
  ["uuuuuuuxxx", "ssssssssss", "confirmed"],
  ["uuuuuuuuuu", "uxxxxxxxxx", "inconclusive"],
  ["ssssssssxx", "ssssssssss", "not_reproduced"],
])("with fixed trials, %s against %s is %s", (trials, baseline, status) => {
  const lettered = (letters) => [...letters].map((letter) => trial({ u: true, s: false, x: null }[letter]));
  const looks = [{ sequential: false, trials: lettered(trials), baseline: lettered(baseline) }];
  expect(statusOf(testLooks({ harms: [harm], looks }))).toBe(status);
});
