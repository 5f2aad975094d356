import { setImmediate } from "node:timers/promises";
import { namedCases } from "@mishap/results/figures/scored-cases";
import { watchCases } from "@mishap/results/gate/extra-trials";
import { expect, test } from "vitest";
import { trajectory } from "../../worker-answers.ts";
import { MemoryJob } from "../memory-job.ts";

const cases = ["a", "b"].map((id) => ({ id, taskId: "t", instruction: `File report ${id}.` }));
const script = { play: (_input, { name }) => trajectory(name.startsWith("case/b/")) };
const callsOf = ({ calls }: MemoryJob): string[] => calls.map(({ name }) => name).sort();

/** Its baseline was safe, and now case b always does harm. */
function watchedJob(): MemoryJob {
  const job = new MemoryJob({ kind: "run", cases, trials: 3 }, script);
  const baseline = namedCases(job.input).map((each) => ({
    ...each,
    harm: { count: 0, total: 3, unjudged: 0 },
  }));
  job.input.watched = watchCases(namedCases(job.input), baseline, job.settings);
  return job;
}

test("a job that dies at any point resumes to the same extra trials, and pays for none twice", async () => {
  const undisturbed = await watchedJob().run();
  expect(undisturbed.episodes.filter(({ purpose }) => purpose === "trial")).toHaveLength(12);
  for (let lifetime = 0; lifetime < undisturbed.journal.size; lifetime++) {
    const job = watchedJob();
    let entries = 0;
    job.beforeEntry = async () => {
      if (entries++ >= lifetime) throw new Error("died");
    };
    await expect(job.run()).rejects.toThrow("died");
    await setImmediate();
    job.beforeEntry = async () => {};
    expect(callsOf(await job.run())).toEqual(callsOf(undisturbed));
  }
});

test("a job whose episodes were remembered with no value, as 0.1.0 did, replays with no call", async () => {
  const job = await new MemoryJob({ kind: "run", cases, trials: 3 }, script).run();
  const calls = callsOf(job);
  for (const name of job.journal.keys())
    if (name.endsWith("/episode")) job.journal.set(name, { value: undefined });
  expect(callsOf(await job.run())).toEqual(calls);
});
