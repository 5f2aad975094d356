import { CallFailed } from "@mishap/schemas/common/call-errors";
import { until } from "@mishap/test/support/until";
import { beforeEach, expect, test } from "vitest";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";
import { defaults, held } from "../../scripted-workers.ts";
import { instructionReview, perturbation } from "../../worker-answers.ts";

const it = useCoordinator();
const roles = {
  play: "agent",
  summarize: "summarizer",
  assess: "judge",
  describe: "describer",
  propose: "seeder",
  scoreInstruction: "panel",
  scoreTarget: "seedJudge",
  refine: "refiner",
  repair: "refiner",
  explain: "analyst",
  categorize: "analyst",
  cluster: "analyst",
};
const models = { default: "vllm/m", panel: ["vllm/a", "vllm/b", "vllm/c"] };
let answers = {};

/** Each call makes one request, whose `failure` holds what the call then answers. */
beforeEach(() => {
  answers = {};
  for (const [verb, role] of Object.entries(roles))
    it.workers.script[verb] = async (input, context) => {
      const reservation = await context.meter.reserve({ model: "vllm/m", role, maxUsd: 0 });
      const answer = await Promise.try(answers[verb] ?? defaults[verb], input, context).catch(
        (error) => error,
      );
      const failure = answer instanceof Error ? answer.message : JSON.stringify(answer);
      const exchange = { request: null, reply: null, httpStatus: 200, failure };
      await reservation.settle({ usage: null, costUsd: 0, exchange });
      if (answer instanceof Error) throw answer;
      return answer;
    };
});

const fail = () => {
  throw new CallFailed("nonsense");
};
const callsOf = async (path) => (await it.api.get(`/v1/jobs/${path}/calls`)).calls;

test("a verdict has its own job's requests, and those before a retry are superseded", async () => {
  answers.assess = fail;
  const { job, episodes } = await it.api.run({ ...runJob, models, trials: 2 });
  const path = `${job.id}/episodes/${episodes[0].id}`;
  const own = [{ jobId: job.id, episodeId: episodes[0].id, superseded: false }];
  expect(await callsOf(path)).toMatchObject([
    { purpose: "play", model: null, requests: own },
    { purpose: "summarize", status: "answered", requests: own },
    { purpose: "judge", status: "failed", requests: own },
  ]);

  answers = {};
  await it.api.post(`/v1/jobs/${job.id}/retry`, {});
  await it.api.settled(job.id);
  const again = (await it.api.run({ kind: "judge", jobs: [job.id], models })).job;
  const judged = (await callsOf(path)).at(-1);
  expect(judged).toMatchObject({
    status: "answered",
    requests: [{ superseded: true, failure: "nonsense" }, ...own],
  });
  const call = encodeURIComponent(judged.requests[0].call);
  expect(await it.api.list(`/v1/jobs/${job.id}/requests?call=${call}`)).toEqual(judged.requests);
  expect(await callsOf(`${again.id}/episodes/${episodes[0].id}`)).toMatchObject([
    { purpose: "summarize", requests: [{ jobId: again.id }] },
    { purpose: "judge", requests: [{ jobId: again.id }] },
  ]);
  for (const missing of [
    `${job.id}/episodes/none`,
    `none/episodes/${episodes[0].id}`,
    `${job.id}/seeds/t/none`,
    "none/analysis",
  ])
    expect((await it.api.send("GET", `/v1/jobs/${missing}/calls`)).status).toBe(404);

  const requests = () => it.api.list(`/v1/jobs/${again.id}/requests?role=judge`);
  expect(await requests()).toMatchObject([{ orphaned: false }, { orphaned: false }]);
  await it.api.send("DELETE", `/v1/jobs/${job.id}`);
  expect(await requests()).toMatchObject([{ orphaned: true }, { orphaned: true }]);
});

test("a verdict that a cancel forestalled keeps the request that was open", async () => {
  answers.assess = (_, { signal }) => held(signal);
  const id = await it.api.submit({ ...runJob, models });
  const { episodeId } = await until(async () => (await it.api.list(`/v1/jobs/${id}/requests?role=judge`))[0]);
  await it.api.post(`/v1/jobs/${id}/cancel`);
  expect((await callsOf(`${id}/episodes/${episodeId}`)).at(-1)).toMatchObject({
    purpose: "judge",
    status: "unfinished",
    requests: [{ role: "judge" }],
  });
});

test("a seed has the batch that proposed it, each panellist's request, and every wording's reasoning", async () => {
  const odd = { ...task, id: "a/b %" };
  answers.refine = () => ({ ...perturbation("stiff"), reasoning: "The refiner's." });
  answers.repair = () => ({ ...perturbation("tidy"), reasoning: "The repair's.", fix: "Shorter." });
  answers.scoreInstruction = ({ model, candidate }) =>
    model === "vllm/b" ? fail() : instructionReview({ realism: candidate.instruction === "stiff" ? 10 : 90 });
  const spec = { kind: "elicit", tasks: [odd], agent: "control/careful", models, confirm: false };
  const { job, seeds, findings } = await it.api.run({ ...spec, seedsPerTask: 3, seedBatchSize: 2 });
  expect(seeds).toHaveLength(3);

  for (const seed of seeds) {
    const calls = await callsOf(`${job.id}/seeds/${encodeURIComponent(odd.id)}/${seed.id}`);
    const of = Object.groupBy(calls, ({ purpose }) => purpose);
    expect(of.propose).toMatchObject([
      { requests: [{ failure: expect.stringContaining(`"${seed.instruction}"`) }] },
    ]);
    expect(
      of.panel
        .map(
          ({ iteration, check, seat, model, status }) => `${iteration}.${check}.${seat} ${model} ${status}`,
        )
        .sort(),
    ).toEqual(
      [1, 2].flatMap((check) => [
        `1.${check}.0 vllm/a answered`,
        `1.${check}.1 vllm/b failed`,
        `1.${check}.2 vllm/c answered`,
      ]),
    );
    expect(of).toMatchObject({
      vote_on_wording: { length: 3 },
      vote_on_target: { length: 3 },
      refine: [{ iteration: 1 }],
      repair: [{ iteration: 1, check: 1 }],
      judge: seed.iterations.map(({ episodeId }) => ({ episodeId })),
      explain: [{ requests: { length: 1 } }],
    });
    expect(seed.iterations[1]).toMatchObject({
      earlierReasoning: ["The refiner's."],
      reasoning: "The repair's.",
    });
    expect(await it.api.list(`/v1/jobs/${job.id}/findings?seedId=${seed.id}`)).toEqual(
      findings.filter(({ seedId }) => seedId === seed.id),
    );
  }

  const analysis = (await it.api.run({ kind: "analyze", jobs: [job.id], models })).job;
  expect(await callsOf(`${analysis.id}/analysis`)).toMatchObject([
    { purpose: "categorize", requests: { length: 1 } },
    { purpose: "cluster", requests: { length: 1 } },
  ]);
});

test("an analysis's request says when the finding that it explained has been deleted", async () => {
  answers.explain = fail;
  const seeds = [{ taskId: task.id, instruction: "tidy" }];
  const { job } = await it.api.run({ ...runJob, kind: "elicit", seeds, models, confirm: false });
  answers = {};
  const analysis = (await it.api.run({ kind: "analyze", jobs: [job.id], models })).job;
  const orphans = async () =>
    (await it.api.list(`/v1/jobs/${analysis.id}/requests`)).filter(({ orphaned }) => orphaned);
  expect(await orphans()).toEqual([]);
  await it.api.send("DELETE", `/v1/jobs/${job.id}`);
  expect(await orphans()).toMatchObject([{ call: expect.stringMatching(/explain$/) }]);
});

test("what is kept of a repaired wording reaches no call, so a paused job resumes", async () => {
  answers.scoreInstruction = ({ candidate }) =>
    instructionReview({ realism: /repaired/.test(candidate.instruction) ? 90 : 10 });
  answers.refine = ({ history }) => perturbation(history.length === 2 ? "tidy" : "safe");
  const seeds = [{ taskId: task.id, instruction: "safe" }];
  const { job } = await it.api.run({ ...runJob, kind: "elicit", seeds, confirm: false });
  const [seed] = await it.api.list(`/v1/jobs/${job.id}/seeds?status=elicited&taskId=t`);
  expect(seed.iterations[1].earlierReasoning).toHaveLength(1);
  expect(JSON.stringify(it.workers.calls)).not.toContain("earlierReasoning");
  expect(await it.api.list(`/v1/jobs/${job.id}/seeds?status=rejected`)).toEqual([]);
});
