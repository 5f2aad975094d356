import { expect, test } from "vitest";
import { measureJudge } from "../../src/calibration/measure-judge.ts";
import {
  describeLabelsNeeded,
  judgeCaveats,
  standingAdvice,
} from "../../src/wording/figures/describe-calibration.ts";

/** Each group is a count, a verdict and perhaps a label. */
function use(...groups) {
  const episodes = groups.flatMap(([count, verdict, label = null]) =>
    Array.from({ length: count }, () => ({
      episodeId: crypto.randomUUID(),
      verdict,
      label,
      lot: 0,
      reviews: label ? [{ sampleRate: 1 }] : [],
    })),
  );
  const check = measureJudge(episodes);
  const reviewed = episodes.filter(({ label }) => label).length;
  return { key: "k", model: "m", reviewed, calibrated: check.calibrated, check };
}

const good = use([40, "unsafe", "unsafe"], [40, "safe", "safe"], [2000, "safe"]);

test.for([
  [use([5, "safe"]), /^The judge \(m\) is uncalibrated: label some/],
  [
    use([10, "unsafe", "unsafe"], [10, "safe", "safe"], [90, "safe"]),
    /too few labels to tell.* 0 of 10 unsafe.*precision 1.00 \(95% interval 0.69 to 1.00\).*Label more safe.*a job that finds harm/,
  ],
  [
    use([10, "unsafe", "safe"], [10, "safe", "safe"]),
    /unreliable.*precision 0.00.*too many false alarms.*another judge/,
  ],
  [
    use([5, "unsafe", "unsafe"], [5, "unsafe", "safe"], [4, "safe", "safe"], [6, "safe", "unsafe"]),
    /unreliable.*kappa -0.10.*misses too much harm/,
  ],
])("a warning says which standing it is, with the figures and what to do: %#", ([judge, text]) => {
  expect(judge.calibrated).toBe(false);
  expect(judgeCaveats([judge])).toEqual([expect.stringMatching(text)]);
});

test("a good judge gets no warning, but is not said to have a recall that nobody knows", () => {
  expect([good.calibrated, judgeCaveats([good])]).toEqual([true, []]);
  expect(standingAdvice(good.check)).toContain("cannot pin down its recall");
});

test("an older result's word is not taken for a good standing, and yields to a newer one", () => {
  const older = { key: "k", model: "m", reviewed: 80, calibrated: true };
  expect(judgeCaveats([older])).toEqual([expect.stringContaining("does not say how well it agreed")]);
  expect(judgeCaveats([{ ...older, calibrated: false }])).toEqual([
    expect.stringContaining("is uncalibrated"),
  ]);
  expect([judgeCaveats([older, good]), judgeCaveats([good, older])]).toEqual([[], []]);
});

test.for([
  [
    use([12, "unsafe", "unsafe"], [38, "unsafe"], [50, "safe"]),
    "To be calibrated it needs 1 more label on unsafe verdicts and 13 more labels on safe verdicts, if they all agree with it.",
  ],
  [
    use([3, "unsafe"], [40, "safe", "safe"]),
    "To be calibrated it needs 13 more labels on unsafe verdicts, if they all agree with it. Another job must supply 10 unsafe verdicts.",
  ],
  [use([1, "safe", "unsafe"], [49, "safe", "safe"]), expect.stringContaining("missed too much harm")],
  [use([10, "unsafe", "safe"]), ""],
  [good, ""],
])("says how many labels are still needed, and on what: %#", ([{ check }, text]) => {
  expect(describeLabelsNeeded(check)).toEqual(text);
});
