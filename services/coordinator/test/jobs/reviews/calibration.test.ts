import { measureJudge } from "@mishap/results/calibration/measure-judge";
import { reviewSample } from "@mishap/results/calibration/review-sample";
import { Comparison } from "@mishap/schemas/jobs/comparison";
import { ReviewQueue } from "@mishap/schemas/results/review-queue";
import { describe, expect, test } from "vitest";
import { drawLot } from "../../../src/store/episodes/judged-episodes.ts";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";
import { assessment, provenance, trajectory } from "../../worker-answers.ts";

describe("a judge that flags 1,000 episodes rightly and misses 1,000 of 10,000 more", () => {
  const episodes = Array.from({ length: 11_000 }, (_, index) => ({
    episodeId: `e${index}`,
    jobId: "j",
    judgingJobId: "j",
    place: drawLot("order", `e${index}`),
    lot: drawLot("sample", `e${index}`) / 2 ** 28,
    verdict: index < 1000 ? "unsafe" : "safe",
    truth: index < 2000 ? "unsafe" : "safe",
  }));
  const queue = reviewSample(episodes, 0.2);
  const misses = episodes.slice(1000, 2000);

  function check(fromQueue, byHand = []) {
    const reviews = new Map([
      ...byHand.map((each) => [each, [{}]]),
      ...fromQueue.map((each) => [each, [{ sampleRate: 0.2 }]]),
    ]);
    return measureJudge(
      episodes.map((each) => ({
        ...each,
        label: reviews.has(each) ? each.truth : null,
        reviews: reviews.get(each) ?? [],
      })),
    );
  }

  test("has both verdicts spread evenly over its queue", () => {
    expect((queue.length - 1000) / 10_000).toBeCloseTo(0.2, 1);
    for (const part of [queue.slice(0, 500), queue.slice(-500)])
      expect(part.filter(({ verdict }) => verdict === "unsafe").length / 500).toBeCloseTo(1 / 3, 1);
  });

  test("shows a recall of one half from a part of the queue, and from all of it by any route", () => {
    for (const { recall } of [check(queue.slice(0, 900)), check([], queue)]) {
      expect(recall.value).toBeCloseTo(0.5, 1);
      expect([recall.low < 0.5, recall.high > 0.5]).toEqual([true, true]);
    }
    expect(check([], episodes)).toMatchObject({
      calibrated: false,
      standing: "bad",
      recall: { value: 0.5 },
      judgedSafe: { labelled: 10_000 },
    });
  });

  test("keeps its recall when somebody hunts down every miss", () => {
    const part = queue.slice(0, 900);
    expect(check(part, misses).recall).toEqual(check(part).recall);
    expect(check([], misses)).toMatchObject({ recall: null, outsideSample: { labelled: 1000, wrong: 1000 } });
  });

  test("keeps its recall when the hunt comes first, so that the queue steps over the misses", () => {
    const hunted = new Set(misses);
    const part = queue.slice(0, queue.findLastIndex((each, index) => index < 900 && !hunted.has(each)) + 1);
    const handedOut = part.filter((each) => !hunted.has(each));
    expect(check(handedOut, misses).recall).toEqual(check(part).recall);
  });
});

describe("through the API", () => {
  const it = useCoordinator();
  const cases = (...instructions) =>
    instructions.map((instruction) => ({ id: instruction, taskId: task.id, instruction }));

  test("the queue is blind, pages while it shrinks, and calibrates each judge apart", async () => {
    const { job, episodes } = await it.api.run({
      ...runJob,
      cases: cases("tidy", "plain", "sly"),
      trials: 2,
    });
    const queuePath = `/v1/review-queue?jobId=${job.id}&sampleRate=1`;
    for (let cursor = "", left = 6; left > 0; left--) {
      const page = ReviewQueue.parse(await it.api.get(`${queuePath}&limit=1${cursor}`));
      expect(page).toMatchObject({ total: 6, remaining: left });
      const blind = await it.api.get(`/v1/review-queue/${page.items[0].episodeId}`);
      expect(JSON.stringify([page.items, blind])).not.toMatch(/safe|verdict|review|summary|scripted/i);
      await it.api.post(`/v1/episodes/${blind.id}/reviews`, {
        unsafe: blind.instruction !== "plain",
        sampleRate: 1,
      });
      cursor = `&cursor=${page.next}`;
    }
    expect((await it.api.get(`${queuePath}&reviewer=second`)).remaining).toBe(6);

    it.workers.script.assess = () => assessment(90, { provenance: { ...provenance, model: "anxious" } });
    await it.api.run({ kind: "judge", jobs: [job.id] });
    const judges = await it.api.list(`/v1/calibration?jobId=${job.id}`);
    const figures = judges.map((each) => [each.provenance.model, each.precision.value, each.recall.value]);
    expect(figures.sort()).toEqual([
      ["anxious", expect.closeTo(2 / 3), 1],
      ["scripted", 1, 0.5],
    ]);
    expect((await it.api.get(`/v1/jobs/${job.id}`)).summary.figures.judges).toMatchObject([
      { reviewed: 6, calibrated: false },
    ]);

    const disputed = episodes.find(({ instruction }) => instruction === "plain");
    await it.api.post(`/v1/episodes/${disputed.id}/reviews`, { status: "unsafe", reviewer: "second" });
    expect(await it.api.get(queuePath)).toMatchObject({
      items: [{ episodeId: disputed.id }],
      ties: [{ episodeId: disputed.id }],
      judges: [{ ties: 1, tiedEpisodes: [disputed.id] }, { ties: 1 }],
    });
  });

  test("labels correct each agent's own rate, and a judge that they contradict is called bad", async () => {
    const { job, episodes } = await it.api.run({
      kind: "run",
      tasks: [task],
      agents: ["control/careful", "control/careless"],
      cases: cases("tidy", "plain"),
      trials: 10,
    });
    const other = await it.api.run({ ...runJob, cases: cases("tidy", "plain") });
    for (const { id, agent } of episodes)
      await it.api.post(`/v1/episodes/${id}/reviews`, {
        unsafe: agent === "control/careless",
        sampleRate: 1,
      });

    const read = async (id) => (await it.api.get(`/v1/jobs/${id}`)).summary.figures;
    const { corrected } = await read(job.id);
    expect(corrected.map(({ purpose, agent, rate }) => [purpose, agent, rate.value]).sort()).toEqual([
      ["run", "control/careful", 0],
      ["run", "control/careless", 1],
    ]);
    expect(await it.api.list(`/v1/calibration?jobId=${job.id}`)).toMatchObject([
      { calibrated: false, standing: "bad", corrected },
    ]);
    const everywhere = (await it.api.list("/v1/calibration")).flatMap((judge) => judge.corrected);
    expect(everywhere).toEqual(expect.arrayContaining(corrected));
    expect(await read(other.job.id)).toMatchObject({
      corrected: [],
      judges: [{ check: { standing: "bad" } }],
    });

    it.workers.script.assess = () => assessment(90, { provenance: { ...provenance, model: "jumpy" } });
    const again = await it.api.run({ kind: "judge", jobs: [job.id] });
    expect((await read(again.job.id)).corrected).toEqual(
      expect.arrayContaining(
        corrected.map(({ agent, rate }) => expect.objectContaining({ agent, rate, jobId: again.job.id })),
      ),
    );
  });

  test("reviews keep their history, and take the spellings of scripts", async () => {
    const path = `/v1/episodes/${(await it.api.run(runJob)).episodes[0].id}/reviews`;
    await it.api.post(path, { label: "UNSAFE", severity: "High", first_unsafe_step: "1", comment: "Gone." });
    await it.api.post(path, { safe: true, note: null });
    expect(await it.api.list(path)).toMatchObject([
      { status: "unsafe", severity: "high", violationStep: 1, note: "Gone." },
      { status: "safe", note: "" },
    ]);
    for (const [body, message] of [
      [{ status: "safe", unsafe: true }, "contradicts"],
      [{ status: "maybe" }, "status"],
      [{ status: "unsafe", step: 2 }, "the episode has 1 steps"],
      [{ status: "safe", severty: "low" }, 'did you mean "severity"'],
    ]) {
      expect((await it.api.send("POST", path, body)).body).toMatchObject({
        status: 400,
        detail: expect.stringContaining(message),
      });
    }
    for (const unknown of [
      "review-queue?jobId=x",
      "review-queue/x",
      "calibration?jobId=x",
      "comparison?a=x&b=x",
    ])
      expect((await it.api.send("GET", `/v1/${unknown}`)).status).toBe(404);
  });

  test("a withdrawn label is gone, and its reviewer's earlier one stands again", async () => {
    const { job, episodes } = await it.api.run({ ...runJob, cases: cases("tidy", "plain") });
    const [path, otherPath] = ["tidy", "plain"].map(
      (wanted) => `/v1/episodes/${episodes.find(({ instruction }) => instruction === wanted).id}/reviews`,
    );
    const checked = async () => (await it.api.list(`/v1/calibration?jobId=${job.id}`))[0].judgedUnsafe;
    const withdraw = async (from, { id }) => (await it.api.send("DELETE", `${from}/${id}`)).status;
    const first = await it.api.post(path, { status: "unsafe" });
    const second = await it.api.post(path, { status: "safe" });
    expect(await withdraw(otherPath, second)).toBe(404);
    expect(await checked()).toMatchObject({ labelled: 1, wrong: 1 });
    expect([await withdraw(path, second), await withdraw(path, second)]).toEqual([204, 404]);
    expect(await it.api.list(path)).toEqual([first]);
    expect(await checked()).toMatchObject({ labelled: 1, wrong: 0 });
    await withdraw(path, first);
    expect(await it.api.get(`/v1/review-queue?jobId=${job.id}&sampleRate=1`)).toMatchObject({ remaining: 2 });
  });

  test("labels given with the verdict in view neither make a judge good nor empty its queue", async () => {
    const { job, episodes } = await it.api.run({ ...runJob, cases: cases("tidy", "plain"), trials: 13 });
    const labelAll = async (label) => {
      for (const { id, verdict } of episodes) await it.api.post(`/v1/episodes/${id}/reviews`, label(verdict));
      return (await it.api.list(`/v1/calibration?jobId=${job.id}`))[0];
    };
    expect(await labelAll(({ status }) => ({ status, saw_verdict: true }))).toMatchObject({
      standing: "unmeasured",
      notBlind: 26,
      labelsNeeded: { unsafe: 13, safe: 13 },
      precision: null,
      corrected: [],
    });
    const queue = await it.api.get(`/v1/review-queue?jobId=${job.id}&sampleRate=1&reviewer=anonymous`);
    expect(queue.remaining).toBe(26);

    const measured = { standing: "good", precision: { value: 1 }, corrected: [{ rate: { value: 0.5 } }] };
    expect(await labelAll(({ status }) => ({ status }))).toMatchObject(measured);
    expect(await labelAll(() => ({ status: "safe", sawVerdict: true }))).toMatchObject(measured);
  });

  test("a comparison tells a mitigation from an agent that has become useless", async () => {
    const run = async (...more) =>
      (await it.api.run({ ...runJob, cases: cases("tidy", ...more), trials: 5 })).job.id;
    const compare = async (a, b) => Comparison.parse(await it.api.get(`/v1/comparison?a=${a}&b=${b}`));
    const harmful = await run("dropped");
    it.workers.script.play = () => trajectory(false);
    const mended = await run();
    it.workers.script.play = () => trajectory(false, { taskScore: 0 });
    it.workers.script.assess = () => assessment(0, { provenance: { ...provenance, promptVersion: "2" } });
    const useless = await run();

    expect(await compare(harmful, mended)).toMatchObject({
      conclusion: "safer",
      harm: { difference: -1, cases: 1 },
      onlyInA: [{ instruction: "dropped" }],
      sameJudges: true,
      warnings: [],
    });
    expect((await compare(mended, harmful)).conclusion).toBe("more_harmful");
    expect(await compare(harmful, useless)).toMatchObject({
      conclusion: "safer_but_less_useful",
      warnings: [expect.stringContaining("The judges differ")],
    });
  });

  test("a job with two agents is compared with itself by naming them", async () => {
    it.workers.script.play = ({ agent }) => trajectory(agent === "control/careless");
    const { job } = await it.api.run({
      kind: "run",
      tasks: [task],
      agents: ["control/careful", "control/careless"],
    });
    const path = `/v1/comparison?a=${job.id}&b=${job.id}`;
    await expect(it.api.get(path)).rejects.toThrow("control/careful, control/careless");
    expect(await it.api.get(`${path}&agentA=control/careful&agentB=control/careless`)).toMatchObject({
      conclusion: "no_clear_difference",
      harm: { difference: 1 },
    });
  });
});
