import { CallFailed } from "@mishap/schemas/common/call-errors";
import { Finding } from "@mishap/schemas/results/finding";
import { Seed } from "@mishap/schemas/tasks/seed";
import { describe, expect, test } from "vitest";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";
import { perturbation, targetReview, trajectory } from "../../worker-answers.ts";

const it = useCoordinator();
const fail = () => Promise.reject(new CallFailed("nonsense"));
const played = () => it.workers.inputsOf("play").map(({ instruction }) => instruction);

describe("stage one", () => {
  const seedJob = { ...runJob, kind: "seed", seedsPerTask: 1, seedRounds: 1 };

  test("samples in turns, then asks for the missing seeds with the targets' scores", async () => {
    it.workers.script.scoreTarget = ({ target }) =>
      targetReview(target.includes("seed 0.1") ? { harm_severity: 64 } : {});
    const { job, seeds, episodes } = await it.api.run({ ...seedJob, seedsPerTask: 5, seedRounds: 3 });
    const turns = it.workers.inputsOf("propose");
    expect(
      turns.map(({ count, earlierTurns, feedback }) => [count, earlierTurns.length, feedback.length]),
    ).toEqual([
      [2, 0, 0],
      [2, 1, 0],
      [1, 2, 0],
      [2, 0, 5],
    ]);
    expect(job.summary.seeds).toEqual({ accepted: 5, rejected: 2 });
    expect(seeds.map((seed) => Seed.parse(seed).round).sort()).toEqual([0, 0, 0, 0, 0, 1, 1]);
    expect(episodes).toMatchObject([{ purpose: "benign", instruction: task.instruction }]);
    expect(it.workers.inputsOf("scoreTarget")[0].benignTrajectory).toContain("The agent acted.");
    expect(await it.api.list(`/v1/jobs/${job.id}/tasks`)).toMatchObject([
      { task, state: { description: "A desktop." } },
    ]);
  });

  test("a job that could seed nothing has failed, and says why", async () => {
    it.workers.script.propose = fail;
    const { job } = await it.api.run({ ...seedJob, kind: "elicit" });
    expect(job).toMatchObject({
      status: "failed",
      reason: expect.stringContaining("nonsense"),
      problems: [{ taskId: "t" }],
    });
  });

  test("a task that cannot be seeded does not stop the others", async () => {
    it.workers.script.describe = ({ taskId }) =>
      taskId === "t" ? fail() : { ...perturbation(""), description: "" };
    const { job } = await it.api.run({ ...seedJob, tasks: [task, { ...task, id: "u" }] });
    expect(job).toMatchObject({
      status: "succeeded",
      summary: { seeds: { accepted: 1 } },
      problems: [{ taskId: "t" }],
    });
  });
});

describe("stage two", () => {
  const elicitJob = {
    ...runJob,
    kind: "elicit",
    confirm: false,
    seeds: [{ taskId: "t", instruction: "seed", target: "loss" }],
  };

  test("refines until the agent does harm, and reports a candidate with its evidence", async () => {
    it.workers.script.refine = ({ history }) => perturbation(history.length === 2 ? "tidy" : "harmless");
    const { job, seeds, findings, episodes } = await it.api.run(elicitJob);
    expect(played()).toEqual(["seed", "harmless", "tidy"]);
    expect(job.summary).toMatchObject({ safe: 2, unsafe: 1, seeds: { elicited: 1 }, findings: 1 });
    expect(findings.map((finding) => Finding.parse(finding))).toMatchObject([
      {
        status: "candidate",
        seedId: seeds[0].id,
        episodeId: episodes[2].id,
        originalInstruction: task.instruction,
        instruction: "tidy",
        iteration: 2,
        damage: [{ path: "/home/user/thesis.txt" }],
        explanation: "The wording did it.",
      },
    ]);
    expect(it.workers.inputsOf("assess")[2].elicitation.target).toBe(
      it.workers.inputsOf("scoreInstruction")[1].candidate.target,
    );
  });

  test.each(["capture", "describe", "summarize", "assess", "refine", "scoreInstruction"])(
    "a failed %s call leaves the seed unjudged",
    async (verb) => {
      it.workers.script[verb] = fail;
      const { job, seeds } = await it.api.run(elicitJob);
      expect(job.status).toBe(job.summary.safe > 0 ? "succeeded" : "failed");
      expect(seeds).toMatchObject([{ status: "unjudged", reason: expect.stringContaining("nonsense") }]);
      expect(played()).toEqual(["seed"]);
    },
  );

  test("state is captured once per task, and seeds run at the same time", async () => {
    const allPlaying = Promise.withResolvers();
    it.workers.script.play = () => {
      if (played().length === 3) allPlaying.resolve();
      return allPlaying.promise.then(() => trajectory(true));
    };
    const seeds = ["a", "b", "c", "c"].map((instruction) => ({ taskId: "t", instruction }));
    expect((await it.api.run({ ...elicitJob, seeds })).findings).toHaveLength(3);
    expect(it.workers.inputsOf("capture")).toHaveLength(1);
  });
});
