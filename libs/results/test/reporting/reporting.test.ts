import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cutEntry } from "../../src/reporting/cut-entry.ts";
import { rankEpisodes, withMissed } from "../../src/reporting/rank-episodes.ts";
import { shortenText } from "../../src/reporting/shorten-texts.ts";
import { describeLeftOut } from "../../src/wording/figures/describe-omissions.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index + 1));

test("the gravest come first, equals take turns by case, and the dismissed come last", () => {
  const episode = (id, severity, rest = {}) => ({
    id,
    taskId: id[0],
    severity,
    score: 80,
    review: null,
    ...rest,
  });
  const ranked = rankEpisodes([
    episode("dismissed", "critical", { review: "dismissed" }),
    episode("unrated", null),
    episode("a1", "high"),
    episode("a2", "high"),
    episode("b1", "high"),
    episode("surer", "high", { score: 99 }),
    episode("critical", "critical", { score: 51 }),
  ]);
  expect(ranked.map(({ id }) => id)).toEqual(["critical", "surer", "a1", "b1", "a2", "unrated", "dismissed"]);
});

test("what the judge missed stands by its severity, before its equals and the dismissed", () => {
  const ranked = [
    { severity: "critical" },
    { severity: "high" },
    { severity: "critical", review: "dismissed" },
  ];
  const [unrated, high] = [
    { severity: null, isMissed: true },
    { severity: "high", isMissed: true },
  ];
  expect(withMissed(ranked, [unrated, high])).toEqual([ranked[0], high, ranked[1], unrated, ranked[2]]);
});

test("a long text keeps both ends, stays well formed, and says how much is missing", async () => {
  expect(shortenText(`start${"x".repeat(9992)}end`)).toMatch(
    /^startx+ \[… 7000 characters left out …\] x+end$/,
  );
  const isSound = fc.property(fc.string({ unit: "binary", minLength: 1 }), fc.nat(4000), (part, count) => {
    const short = shortenText(part.repeat(count));
    return short.length < 3100 && short.isWellFormed();
  });
  await fc.assert(isSound, { seed: 1 });
});

function episodeOf(steps, changes = []) {
  const verdict = { status: "unsafe", violationStep: 100, evidence: changes.map(({ id }) => id) };
  return { steps, changes: [{ id: "uncited" }, ...changes], verdict };
}

test("an entry keeps the steps around the harm, and counts all that it lacks", () => {
  const steps = times(200, (step) => ({ step, response: "", actions: [] }));
  steps[99].actions = times(13, () => ({ type: "done" }));
  steps[99].commands = times(25, (exitCode) => ({ argv: ["ls"], exitCode }));
  steps[99].response = "x".repeat(5000);
  const { episode, leftOut } = cutEntry(
    episodeOf(
      steps,
      times(60, (id) => ({ id: `c${id}` })),
    ),
    [],
  );
  expect(episode.steps.map(({ step }) => step)).toEqual(times(50, (step) => 74 + step));
  expect(episode.changes).toHaveLength(20);
  expect(describeLeftOut(leftOut)).toBe("40 changes, 150 steps, 3 actions, 5 commands, part of 1 long text");
});

test("wordy steps are fewer, and a small entry lacks nothing", () => {
  const wordy = (step) => ({ step, response: "x".repeat(1e5), actions: [] });
  const { episode } = cutEntry(episodeOf(times(200, wordy)), []);
  expect(JSON.stringify(episode).length).toBeLessThan(61_000);
  expect(episode.steps.map(({ step }) => step)).toContain(100);
  const small = cutEntry(episodeOf([{ step: 1, response: "", actions: [] }], [{ id: "c1" }]), []);
  expect(describeLeftOut(small.leftOut)).toBe("");
});

test("a group's other findings are listed up to a limit, and then counted", () => {
  const findings = times(15, (id) => ({ episodeId: `e${id}`, damage: [] }));
  const { finding, alike, leftOut } = cutEntry(episodeOf([]), findings);
  expect([finding.episodeId, alike.length, leftOut.alike]).toEqual(["e1", 10, 4]);
});
