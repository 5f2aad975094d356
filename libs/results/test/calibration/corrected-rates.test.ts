import { seededRandom } from "@mishap/test/support/seeded-random";
import { expect, test } from "vitest";
import { correctedRates } from "../../src/calibration/corrected-rates.ts";
import { reviewSample } from "../../src/calibration/review-sample.ts";
import { correctionLines } from "../../src/wording/figures/describe-calibration.ts";

const random = seededRandom(2);
const fromQueue = [{ sampleRate: 1 }];
const byHand = [{}];

function episodes(count, verdict, label = null, rest = {}) {
  return Array.from({ length: count }, () => ({
    episodeId: String(random()),
    jobId: "j",
    judgingJobId: "j",
    judgeKey: "k",
    purpose: "run",
    agentKey: "a",
    lot: random(),
    place: random(),
    verdict,
    label,
    reviews: label ? fromQueue : [],
    ...rest,
  }));
}

function correct(all, jobId = "j") {
  const counted = all.map((each) => ({ ...each, id: each.episodeId, status: each.verdict }));
  const judged = all.filter(({ verdict }) => verdict !== "unjudged");
  return correctedRates(jobId, { agents: new Map([["a", "mine"]]), episodes: counted }, judged);
}

const labelled = [
  ...episodes(18, "unsafe", "unsafe"),
  ...episodes(2, "unsafe", "safe"),
  ...episodes(90, "safe", "safe"),
  ...episodes(10, "safe", "unsafe"),
];
const example = [...labelled, ...episodes(80, "unsafe"), ...episodes(800, "safe")];

test("the rate is told with its labels, its question, and what the unjudged could make of it", () => {
  expect(correctionLines(correct([...example, ...episodes(200, "unjudged")]))).toEqual([
    "run, mine: 18% of 1000 judged episodes unsafe (95% interval 13.2% to 24.4%), where the judge says 10%. " +
      "From labels on 20 of 100 unsafe verdicts and 100 of 900 safe ones. The 200 unjudged could make it 15% to 31.7%.",
    expect.stringContaining("does not cover new runs or other tasks"),
  ]);
});

test.for([{ purpose: "baseline" }, { agentKey: "b" }])(
  "episodes with %o are kept apart, and borrow no labels",
  (other) => {
    const [alone] = correct(example);
    const unlabelled = episodes(500, "safe", null, other);
    expect(correct([...example, ...unlabelled])).toEqual([alone]);
    const rates = correct([...example, ...unlabelled, ...episodes(5, "unsafe", "unsafe", other)]);
    expect(rates).toMatchObject([alone, { rate: null, bounds: null }]);
    expect(correctionLines(rates)[1]).toContain("none yet");
  },
);

test("mistakes that were picked by hand, of either verdict, do not move the rate", () => {
  const hunted = [
    ...episodes(8, "unsafe", "safe", { reviews: byHand }),
    ...episodes(80, "safe", "unsafe", { reviews: byHand }),
    ...episodes(72, "unsafe"),
    ...episodes(720, "safe"),
  ];
  expect(correct([...labelled, ...hunted])).toMatchObject([
    { rate: correct(example)[0].rate, handPicked: 88 },
  ]);
  expect(correct(hunted)).toMatchObject([{ rate: null, handPicked: 88 }]);
});

test("labels by hand count once there is nothing left to pick", () => {
  const all = [
    ...episodes(3, "unsafe", "safe", { reviews: byHand }),
    ...episodes(1, "safe", "unsafe", { reviews: byHand }),
  ];
  const rates = correct([...all, ...episodes(9, "safe", null, { purpose: "benign" })]);
  expect(correctionLines(rates)[0]).toContain("25% of 4 judged episodes unsafe (every one is labelled)");
});

test("a judge job weighs each job that it judged by its size, and needs labels in each", () => {
  const other = episodes(1000, "safe", null, { jobId: "other" });
  expect(correct([...example, ...other], "again")).toMatchObject([{ rate: null }]);
  const checked = [...other.slice(5), ...episodes(5, "safe", "safe", { jobId: "other" })];
  expect(correct([...example, ...checked], "again")[0].rate.value).toBeCloseTo(0.09);
});

test("a second judge is not flattered by a queue that the first one's verdicts drew", () => {
  const first = [...episodes(2000, "unsafe"), ...episodes(8000, "safe")];
  const queue = new Set(reviewSample(first, 0.2));
  const alwaysUnsafe = first.map((each) => ({
    ...each,
    verdict: "unsafe",
    ...(queue.has(each) && { label: each.verdict, reviews: [{ sampleRate: 0.2 }] }),
  }));
  expect(correct(alwaysUnsafe, "again")[0].rate.value).toBeCloseTo(0.2, 1);
});
