import { beforeAll, expect, test } from "vitest";
import { runJob, useCoordinator } from "../../coordinator-fixture.ts";

const it = useCoordinator();
const models = { default: "vllm/m" };
const tasks = Object.entries({ a: "os", b: "mail" }).map(([id, domain]) => ({
  id,
  domain,
  instruction: `Do ${id}.`,
}));
const seeds = tasks.map(({ id }) => ({ id: "s", taskId: id, instruction: `Do ${id}, and tidy up.` }));
const elicit = { ...runJob, kind: "elicit", tasks, seeds, models, confirm: false };
let jobs: string[];

beforeAll(async () => {
  jobs = [(await it.api.run(elicit)).job.id];
});

test.each([{ domains: ["mail"] }, { seedIds: ["b:s"] }])("%j narrows seeds and findings", async (filter) => {
  for (const spec of [elicit, { kind: "transfer", jobs, agents: ["control/careful"], trials: 1 }])
    expect((await it.api.run({ ...spec, ...filter })).episodes).toMatchObject([{ taskId: "b" }]);
});

test("a task's domain narrows the episodes to judge, and the findings to analyse", async () => {
  const earlier = { jobs, models, domains: ["mail"] };
  expect((await it.api.run({ ...earlier, kind: "judge" })).episodes).toMatchObject([{ taskId: "b" }]);

  const { job } = await it.api.run({ ...earlier, kind: "analyze" });
  const analysis = JSON.stringify(await it.api.get(`/v1/jobs/${job.id}/analysis`));
  const findings = await it.api.list(`/v1/jobs/${jobs[0]}/findings`);
  expect(findings).toHaveLength(2);
  expect(findings.filter(({ id }) => analysis.includes(id))).toMatchObject([{ taskId: "b" }]);
});
