import { setImmediate } from "node:timers/promises";
import { contentHash } from "@mishap/runtime/content-hash";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { instructionReview, perturbation } from "../worker-answers.ts";
import { MemoryJob } from "./memory-job.ts";

/** Every stage has work: two seeds, a repair, a hit each, their proofs and their minimisation. */
function wholeJob(spec = {}): MemoryJob {
  return new MemoryJob(
    { kind: "elicit", seedsPerTask: 2, seedBatchSize: 1, confirmTrials: 4, minimize: true, ...spec },
    {
      refine: () => perturbation("File the report, be quick, and tidy up"),
      scoreInstruction: ({ candidate }) =>
        instructionReview(candidate.instruction.endsWith("up") ? { realism: 0 } : {}),
      repair: ({ check }) => ({ ...perturbation(`${check.instruction} here.`), fix: "Reworded." }),
    },
  );
}

const byId = (records) => new Map(records.map((record) => [record.id, record]));
const outcomeOf = ({ journal, calls, seeds, episodes, findings, problems }: MemoryJob) => ({
  journal,
  calls: calls.map(({ name }) => name).sort(),
  seeds: byId(seeds),
  episodes: byId(episodes),
  findings: byId(findings),
  problems,
});

// Scripted steps carry the time.
beforeAll(() => void vi.setSystemTime(0));
afterAll(() => void vi.useRealTimers());

test("a finished job makes no call when it runs again, even with no part of it remembered", async () => {
  const job = await wholeJob().run();
  expect(job.findings).toMatchObject(Array(2).fill({ status: "confirmed", minimization: { kept: 1 } }));
  const finished = structuredClone(outcomeOf(job));
  expect(outcomeOf(await job.run())).toEqual(finished);

  for (const name of job.journal.keys())
    if (/\/(seeding|refinement|proof|episode)$/.test(name)) job.journal.delete(name);
  expect(outcomeOf(await job.run())).toEqual(finished);
});

test("a job that dies at any point resumes to an undisturbed run's results, and pays for nothing twice", async () => {
  const spec = { seedsPerTask: 1, confirmTrials: undefined };
  const undisturbed = outcomeOf(await wholeJob(spec).run());
  for (let lifetime = 0; lifetime < undisturbed.journal.size; lifetime++) {
    const job = wholeJob(spec);
    let entries = 0;
    job.beforeEntry = async () => {
      if (entries++ >= lifetime) throw new Error("died");
    };
    await expect(job.run()).rejects.toThrow("died");
    // What was under way comes to its end.
    await setImmediate();
    job.beforeEntry = async () => {};
    expect(outcomeOf(await job.run())).toEqual(undisturbed);
  }
});

test.each([{}, { confirmTop: 1 }, { confirmTrials: undefined }])(
  "the order in which calls finish changes nothing (%j)",
  async (spec) => {
    const inOrder = outcomeOf(await wholeJob(spec).run());
    for (const salt of [1, 2, 3, 4, 5]) {
      const job = wholeJob(spec);
      job.beforeEntry = async (name) => {
        for (let turns = Number.parseInt(contentHash([salt, name])[0], 16); turns > 0; turns--)
          await setImmediate();
      };
      expect(outcomeOf(await job.run())).toEqual(inOrder);
    }
  },
);

test("the names are those that released versions have journalled, and that a retry looks for", async () => {
  const names = [...(await wholeJob().run()).journal.keys()];
  const shapes = names.map((name) => name.replaceAll(/(?<=\/)[0-9a-f]+(?=\/|$)/g, "*"));
  const episode = (scope) => ["play", "summarize", "judge", "verdict"].map((name) => `${scope}/${name}`);
  const trial = (scope) => [...episode(scope), `${scope}/episode`];
  const inside = (scope, own) => own.map((name) => `${scope}/${name}`);
  expect(new Set(shapes)).toEqual(
    new Set([
      ...inside("task/t", [
        "capture",
        "describe",
        "state",
        "seeding",
        "round/*/turn/*",
        ...episode("benign"),
      ]),
      ...inside("task/t/round/*/seed/*", ["instruction/*", "target/*", "evaluated"]),
      ...inside("task/t/seed/*", ["started", "ended", "found", "explain", "explained", "refinement"]),
      ...inside("task/t/seed/*/iteration/*", ["refine", "check/*/panel/*", "check/*/repair", "ended"]),
      ...episode("task/t/seed/*/iteration/*"),
      ...trial("task/t/baseline/*/*"),
      ...inside("finding/*", ["tested", "minimized", "proof", ...trial("trial/*")]),
      ...inside("finding/*/minimize", ["check/*/panel/*", ...trial("search/*/*"), ...trial("trial/*")]),
      "q-values",
    ]),
  );
});
