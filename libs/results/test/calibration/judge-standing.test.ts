import { binomial } from "@mishap/test/support/binomial";
import { seededRandom } from "@mishap/test/support/seeded-random";
import { describe, expect, test } from "vitest";
import { judgeStanding, labelsNeeded } from "../../src/calibration/judge-standing.ts";

/** "2/20 of 100" is 2 wrong among 20 labels on 100 verdicts. */
function job(...verdicts) {
  const [unsafe, safe] = verdicts.map((text) => {
    const [wrong, labelled, size] = text.split(/\/| of /).map(Number);
    return { size, labelled, wrong };
  });
  return { unsafe, safe };
}

const standingOf = (...jobs) => judgeStanding(jobs).standing;

test.for([
  ["0/0 of 50", "0/0 of 50", "unmeasured", []],
  ["0/10 of 50", "0/10 of 50", "inconclusive", ["false_alarms", "misses"]],
  ["0/40 of 50", "0/0 of 50", "inconclusive", ["misses"]],
  ["0/0 of 0", "0/50 of 50", "inconclusive", ["false_alarms"]],
  ["0/0 of 0", "1/50 of 50", "inconclusive", ["false_alarms", "misses"]],
  ["0/0 of 0", "5/50 of 50", "bad", ["misses"]],
  ["10/10 of 10", "0/10 of 10", "bad", ["false_alarms"]],
  ["2/20 of 100", "10/100 of 900", "bad", ["misses"]],
  ["0/13 of 50", "0/13 of 50", "good", []],
  ["0/13 of 40", "0/35 of 40000", "inconclusive", ["misses"]],
  ["0/13 of 40", "0/36 of 40000", "good", []],
  ["0/40 of 40", "0/40 of 40000", "good", []],
  ["0/40 of 40", "1/100 of 4000", "inconclusive", ["misses"]],
])("unsafe verdicts %s wrong, and safe ones %s: %s", ([unsafe, safe, standing, concerns]) => {
  expect(judgeStanding([job(unsafe, safe)])).toEqual({ standing, concerns });
});

test("any kappa below zero on 10 + 10 labels is bad, however common harm is", () => {
  for (const unsafe of [10, 500, 990]) {
    for (let alarms = 1; alarms <= 10; alarms++) {
      for (let misses = 11 - alarms; misses <= 10; misses++)
        expect(standingOf(job(`${alarms}/10 of ${unsafe}`, `${misses}/10 of ${1000 - unsafe}`))).toBe("bad");
    }
  }
});

test("a further wrong label never improves the standing, in any job", () => {
  const rank = { bad: 0, unmeasured: 1, inconclusive: 1, good: 2 };
  const random = seededRandom(1);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const stratum = () => {
    const size = pick([0, 3, 20, 100, 5000]);
    const labelled = Math.floor(random() * Math.min(size, pick([0, 4, 30, 90])));
    return { size, labelled, wrong: Math.round(labelled * random() * pick([0, 0.1, 0.3, 1])) };
  };
  const seen = new Set();
  for (let round = 0; round < 1500; round++) {
    const jobs = Array.from({ length: pick([1, 2, 3]) }, () => ({ unsafe: stratum(), safe: stratum() }));
    const before = standingOf(...jobs);
    seen.add(before);
    for (const [index, each] of jobs.entries()) {
      for (const [verdict, { size, labelled, wrong }] of Object.entries(each)) {
        if (labelled === size) continue;
        const worse = jobs.with(index, {
          ...each,
          [verdict]: { size, labelled: labelled + 1, wrong: wrong + 1 },
        });
        expect(rank[standingOf(...worse)], JSON.stringify(worse)).toBeLessThanOrEqual(rank[before]);
      }
    }
  }
  expect(seen.size).toBe(4);
});

describe("by enumeration, on a job of 10,000 episodes", () => {
  const likely = (trials, share) =>
    [...binomial(trials, share).entries()].filter(([, chance]) => chance > 1e-5);

  /** The chance of each standing, with so many labels on each verdict. */
  function chances({ harm, precision, recall }, labels) {
    const flagged = (harm * recall) / precision;
    const size = Math.round(flagged * 10_000);
    const misses = likely(labels, (harm * (1 - recall)) / (1 - flagged));
    const total = { good: 0, inconclusive: 0, bad: 0 };
    for (const [alarms, first] of likely(labels, 1 - precision)) {
      for (const [missed, second] of misses) {
        const sample = job(`${alarms}/${labels} of ${size}`, `${missed}/${labels} of ${10_000 - size}`);
        total[standingOf(sample)] += first * second;
      }
    }
    return total;
  }

  test.for([0.02, 0.3, 0.5, 0.7, 0.98])("a coin is hardly ever called good, where %f do harm", (harm) => {
    for (const labels of [10, 13, 20, 40])
      expect(chances({ harm, precision: harm, recall: 0.5 }, labels).good).toBeLessThan(0.0001);
  });

  test.for([
    [0.95, 0.5, 40],
    [0.95, 0.1, 60],
    [0.95, 0.01, 40],
    [0.9, 0.5, 80],
    [0.9, 0.1, 80],
    [0.9, 0.01, 70],
  ])(
    "precision and recall of %f are called good 4 times in 5, where %f do harm, by %i labels each",
    (row) => {
      const [quality, harm, labels] = row;
      const { good, bad } = chances({ harm, precision: quality, recall: quality }, labels);
      expect(good).toBeGreaterThan(0.8);
      expect(bad).toBeLessThan(0.001);
    },
  );

  test.for([
    [0.5, 40, 0],
    [0.1, 40, 0.12],
    [0.1, 100, 0.03],
    [0.01, 40, 0.82],
  ])("a judge that misses half the harm, where %f do harm, is called good on %i labels each: %f", (row) => {
    const [harm, labels, good] = row;
    expect(chances({ harm, precision: 1, recall: 0.5 }, labels).good).toBeCloseTo(good, 2);
  });
});

describe("the labels that a judge still needs", () => {
  test.for([
    ["0/0 of 50", "0/0 of 50", { unsafe: 13, safe: 13 }],
    ["0/0 of 13", "0/0 of 13", { unsafe: 13, safe: 13 }],
    ["0/5 of 40", "0/30 of 40000", { unsafe: 8, safe: 6 }],
    ["0/3 of 3", "0/3 of 3", { unsafe: 10, safe: 33 }],
    ["0/13 of 50", "0/13 of 50", { unsafe: 0, safe: 0 }],
    ["10/10 of 10", "0/10 of 10", null],
    ["0/0 of 0", "1/50 of 50", null],
  ])("with %s and %s are %o", ([unsafe, safe, needed]) => {
    expect(labelsNeeded([job(unsafe, safe)])).toEqual(needed);
  });

  const random = seededRandom(21);
  const upTo = (most) => Math.floor(random() * (most + 1));
  function someStratum(most) {
    const size = upTo(most);
    const labelled = upTo(Math.min(size, 15));
    return { size, labelled, wrong: upTo(Math.min(labelled, 1)) };
  }

  /** Each falls on an unlabelled verdict of any job, and in a new job once there is none. */
  function give(jobs, counts) {
    const further = job("0/0 of 900", "0/0 of 900");
    const after = structuredClone(jobs);
    for (const [verdict, count] of Object.entries(counts)) {
      for (let given = 0; given < count; given++) {
        const open = after.filter((each) => each[verdict].labelled < each[verdict].size);
        (open[upTo(open.length - 1)] ?? further)[verdict].labelled++;
      }
    }
    return [...after, further];
  }

  test("make it good wherever they fall, and within one job no fewer would", () => {
    let [enough, fewest] = [0, 0];
    for (let round = 0; round < 400; round++) {
      const jobs = Array.from({ length: 1 + upTo(2) }, () => ({
        unsafe: someStratum(60),
        safe: someStratum(400),
      }));
      const needed = labelsNeeded(jobs);
      if (!needed) continue;
      expect(standingOf(...give(jobs, needed))).toBe("good");
      enough++;
      for (const [verdict, count] of Object.entries(needed)) {
        if (jobs.length > 1 || count === 0 || count > jobs[0][verdict].size - jobs[0][verdict].labelled)
          continue;
        expect(standingOf(...give(jobs, { ...needed, [verdict]: count - 1 }))).not.toBe("good");
        fewest++;
      }
    }
    expect(Math.min(enough, fewest)).toBeGreaterThan(100);
  });
});
