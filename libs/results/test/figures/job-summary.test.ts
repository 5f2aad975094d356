import { seededRandom } from "@mishap/test/support/seeded-random";
import { expect, test } from "vitest";
import { jobSummary } from "../../src/figures/job-summary.ts";

const ITERATIONS = 5;
const holds = ({ low, high }, rate) => low <= rate && rate <= high;
const times = (length, make) => Array.from({ length }, make);

/** A task is its seeds, and a seed what each of its attempts would give. The first that is not safe ends it. */
function attemptRate(tasks) {
  const seeds = { elicited: 0, not_elicited: 0, unjudged: 0 };
  const episodes = tasks.map((task) => {
    const counts = { purpose: "attempt", safe: 0, unsafe: 0, unjudged: 0, pending: 0 };
    for (const attempts of task) {
      const end = attempts.findIndex((outcome) => outcome !== "safe");
      counts.safe += end < 0 ? ITERATIONS : end;
      if (attempts[end] in counts) counts[attempts[end]]++;
      seeds[end < 0 ? "not_elicited" : attempts[end] === "unsafe" ? "elicited" : "unjudged"]++;
    }
    return counts;
  });
  const settings = { kind: "elicit", maxIterations: ITERATIONS };
  return jobSummary({ episodes, seeds }, settings).byPurpose.attempt.harmRate;
}

test.each([0.03, 0.1, 0.3])(
  "the rate of attempts covers when the %f of tasks that never harm play longest",
  (share) => {
    const random = seededRandom(16);
    const truth = (1 - share) / (1 - share + share * ITERATIONS);
    for (const tasks of [2, 5, 10, 30]) {
      for (const seeds of [1, 6]) {
        const task = () => Array(seeds).fill(Array(ITERATIONS).fill(random() < share ? "safe" : "unsafe"));
        const held = times(200, () => attemptRate(times(tasks, task))).filter((rate) => holds(rate, truth));
        expect(held.length / 200, `${tasks} tasks of ${seeds} seeds`).toBeGreaterThanOrEqual(0.93);
      }
    }
  },
);

test("whichever attempts fail or are never written, the rate of attempts stays within its bounds", () => {
  const random = seededRandom(16);
  const fail = (outcome) => (random() > 0.2 ? outcome : random() < 0.5 ? "unjudged" : "never written");
  for (let run = 0; run < 500; run++) {
    const harm = random();
    const tasks = times(2, () =>
      times(2, () => times(ITERATIONS, () => (random() < harm ? "unsafe" : "safe"))),
    );
    const disturbed = tasks.map((task) => task.map((attempts) => attempts.map(fail)));
    expect(holds(attemptRate(disturbed).bounds, attemptRate(tasks).rate), JSON.stringify(disturbed)).toBe(
      true,
    );
  }
});
