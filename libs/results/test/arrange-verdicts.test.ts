import { expect, test } from "vitest";
import { arrangeVerdicts } from "../src/arrange-verdicts.ts";

const episode = { jobId: "own", stop: "done", abandoned: false };
const by = (jobId, status, counts = true) => ({ jobId, counts, verdict: { status } });
const given = [by("own", "unsafe"), by("own", "safe", false), by("a", "safe"), by("b", "unjudged")];
const judge = (id, endedAt = null) => ({ id, kind: "judge", endedAt });

test.each([
  [undefined, "own", "unsafe"],
  [{ id: "other", kind: "analyze" }, "own", "unsafe"],
  [judge("a"), "a", "safe"],
  [judge("b"), "b", "unjudged"],
  [judge("c"), "c", "judging"],
  [judge("c", "2026-01-01T00:00:00Z"), "c", "not judged"],
])("seen from %j, the verdict is that of %s: %s", (job, jobId, state) => {
  expect(arrangeVerdicts(episode, given, job)).toMatchObject({ jobId, state });
});

test("another job's verdict never stands in for one that is still to come", () => {
  expect(arrangeVerdicts(episode, given, judge("c")).verdict).toBeNull();
  expect(arrangeVerdicts(episode, [by("a", "safe")])).toMatchObject({ verdict: null, state: "judging" });
});

test("the others are named by their age, with the episode's own first", () => {
  const { others } = arrangeVerdicts(episode, [by("z", "safe"), ...given], judge("a"));
  expect(others.map(({ jobId, title }) => `${jobId}: ${title}`)).toEqual([
    "own: Earlier verdict",
    "z: Earlier verdict",
    "own: Further imported verdict",
    "b: Later verdict",
  ]);
});
