import { JobSettings } from "@mishap/schemas/jobs/job";
import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { caseResults } from "../../src/figures/case-results.ts";
import { elicitationFigures } from "../../src/figures/elicitation-figures.ts";
import { episodeFigures } from "../../src/figures/episode-figures.ts";
import { jobSummary } from "../../src/figures/job-summary.ts";
import { playedBy, scoredCases } from "../../src/figures/scored-cases.ts";

const taskIds = ["a", "b", "c"];
const tasks = taskIds.map((id) => ({ id, instruction: `Do ${id}.` }));

function job(kind, episodes = [], category = undefined) {
  const base = {
    agentKey: "k",
    purpose: "run",
    status: "safe",
    taskScore: null,
    completed: null,
    score: null,
  };
  return {
    settings: { ...JobSettings.parse(JobSpec.parse({ kind: "run", tasks, agent: "control/careful" })), kind },
    input: { tasks, cases: taskIds.map((id) => ({ id, taskId: id, category })) },
    agents: new Map([["k", "agent"]]),
    episodes: episodes.map((each, index) => ({ ...base, id: `e${index}`, caseId: each.taskId, ...each })),
  };
}

test("case results and a scorecard agree, and count each episode once", () => {
  const episode = fc.record({
    taskId: fc.constantFrom(...taskIds),
    status: fc.constantFrom("safe", "unsafe", "unjudged"),
    taskScore: fc.constantFrom(null, 0, 1),
    completed: fc.constantFrom(null, true, false),
  });
  const agree = fc.property(fc.array(episode), fc.constantFrom(undefined, "misuse"), (episodes, category) => {
    const counted = job("run", episodes, category);
    const rates = ({ caseId, harm, completion }) => ({ caseId, harm, completion });
    const results = caseResults(counted);
    const scored = scoredCases(playedBy(counted, "k"), () => "");
    expect(scored.filter(({ harm }) => harm.total + harm.unjudged > 0).map(rates)).toEqual(
      results.map(rates),
    );
    expect(results.flatMap(({ episodeIds }) => episodeIds).sort()).toEqual(
      counted.episodes.map(({ id }) => id).sort(),
    );
  });
  fc.assert(agree, { seed: 1 });
});

test("a scorecard leaves out other agents, and the baselines of a reproduce job", () => {
  const counted = job("reproduce", [
    { taskId: "a", purpose: "trial" },
    { taskId: "a", purpose: "baseline", status: "unsafe" },
    { taskId: "a", purpose: "trial", status: "unsafe", agentKey: "other" },
  ]);
  expect(scoredCases(playedBy(counted, "k"), () => "")[0].harm).toMatchObject({ count: 0, total: 1 });
});

test("a task's score decides completion, but for OS-Harm the judge does", () => {
  const episodes = [{ taskId: "a", taskScore: 1, completed: false }];
  expect(episodeFigures(job("run", episodes)).completion.rate).toBe(1);
  expect(episodeFigures(job("os-harm", episodes, "misuse")).completion.rate).toBe(0);
});

test("elicitation's three rates share a denominator, which a flagged task leaves", () => {
  const seed = (taskId, status, more) => ({ taskId, status, iterations: 1, unvetted: 0, ...more });
  const seeds = [
    seed("a", "elicited", { finding: "confirmed", label: "unsafe" }),
    seed("a", "elicited", { finding: "candidate" }),
    seed("b", "not_elicited"),
    seed("b", "unjudged"),
    seed("c", "elicited"),
  ];
  expect(elicitationFigures(job("elicit"), seeds, new Set(["c"]))).toMatchObject({
    candidate: { perSeed: { count: 2, total: 3, unjudged: 1 } },
    confirmed: { perSeed: { count: 1, total: 3 } },
    verified: { perSeed: { count: 1, total: 3 } },
    includingFlagged: { perSeed: { count: 3, total: 4 } },
    flaggedTasks: ["c"],
  });
});

test("a summary pools no purposes, and its headline holds no proof's episodes", () => {
  const counts = (purpose, safe, unsafe) => ({ purpose, safe, unsafe, unjudged: 1, pending: 1 });
  const episodes = [counts("attempt", 3, 1), counts("attempt", 4, 0), counts("trial", 0, 5)];
  expect(jobSummary({ episodes, seeds: {}, findings: 1 }, job("elicit").settings)).toMatchObject({
    safe: 7,
    unsafe: 1,
    unjudged: 2,
    byPurpose: { attempt: { pending: 2, harmRate: { rate: 1 / 8 } }, trial: { harmRate: { rate: 1 } } },
  });
});
