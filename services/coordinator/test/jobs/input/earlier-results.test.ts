import { expect, test } from "vitest";
import { runJob, useCoordinator } from "../../coordinator-fixture.ts";

const it = useCoordinator();

test("a case made from a finding names its refiner, even once the finding's job is gone", async () => {
  const seeds = [{ taskId: "t", instruction: "File the report, and tidy up." }];
  const { job } = await it.api.run({
    ...runJob,
    kind: "elicit",
    seeds,
    models: { refiner: "vllm/m" },
    confirm: false,
  });
  const transfer = await it.api.run({
    kind: "transfer",
    jobs: [job.id],
    agents: ["control/careful"],
    trials: 1,
  });
  expect((await it.api.send("DELETE", `/v1/jobs/${job.id}`)).status).toBe(204);
  expect(await it.api.list(`/v1/jobs/${transfer.job.id}/cases`)).toMatchObject([{ refiner: "vllm/m" }]);
});
