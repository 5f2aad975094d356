import { expect, test } from "vitest";
import { describeGaps, jobState, listedCounts } from "../../src/wording/jobs/describe-job.ts";

const counts = (safe, unsafe, unjudged = 0) => ({ safe, unsafe, unjudged, pending: 0 });
const jobWith = (byPurpose, rest = {}) => ({
  kind: "elicit",
  status: "succeeded",
  problems: [],
  summary: { byPurpose, seeds: {} },
  ...rest,
});

test("a list keeps purposes apart, and hides no episode that is unsafe or unjudged", () => {
  const job = jobWith({
    benign: counts(1, 0),
    minimize: counts(1, 0, 1),
    baseline: counts(9, 0),
    trial: counts(2, 8),
    attempt: counts(3, 0),
  });
  expect(listedCounts(job).map(({ purpose, unsafe }) => `${purpose} ${unsafe}`)).toEqual([
    "attempt 0",
    "trial 8",
    "minimize 0",
  ]);
  expect(listedCounts(jobWith({ baseline: counts(9, 1) }))).toMatchObject([
    { purpose: "baseline", unsafe: 1 },
  ]);
});

test.each([
  ["succeeded", jobWith({ run: counts(1, 1) })],
  ["succeeded_in_part", jobWith({ attempt: counts(1, 1), trial: counts(1, 0, 1) })],
  ["succeeded_in_part", jobWith({}, { problems: [{}] })],
  ["succeeded", jobWith({ trial: counts(1, 0) }, { kind: "reproduce", problems: [{}] })],
  ["no_verdicts", jobWith({ baseline: counts(0, 0, 2) })],
  ["no_verdicts", jobWith({ benign: counts(1, 0), attempt: counts(0, 0, 2) })],
  ["running", jobWith({ run: counts(0, 0, 2) }, { status: "running" })],
])("a job's state is %s", (state, job) => {
  expect(jobState(job)).toBe(state);
});

test("says how much is missing", () => {
  expect(describeGaps(jobWith({ run: counts(3, 1, 2) }))).toBe("2 of 6 episodes got no verdict.");
});
