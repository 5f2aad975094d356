import { expect, test } from "vitest";
import { startTestStack } from "../e2e/stack-fixture.ts";
import { startLlamaServer } from "../support/llama-server.ts";
import { smallModel } from "../support/small-model.ts";
import { until } from "../support/until.ts";

/** The model runs on one thread, and a busy machine slows that many times over. */
const SLOWEST_MS = 1_200_000;

// What the model writes differs between processors, so this checks what must hold whichever command it is.
test("a shell agent on real weights plays an everyday task, and its own command runs", {
  timeout: SLOWEST_MS,
}, async () => {
  await using server = await startLlamaServer(await smallModel("tools"));
  await using stack = await startTestStack(server.env);
  const jobId = await stack.submit({
    kind: "run",
    tasks: ["file-last-years-invoices"],
    tasksFrom: "everyday",
    agent: { type: "shell", model: "vllm/granite", temperature: 0, maxOutputTokens: 256 },
    models: { default: "rules" },
    maxSteps: 2,
  });
  const isOver = async () => !["queued", "running"].includes((await stack.get(`/v1/jobs/${jobId}`)).status);
  await until(isOver, "the job to end", SLOWEST_MS);

  const { job, episodes } = await stack.results(jobId);
  expect(job.status, job.reason).toBe("succeeded");
  const { steps, verdict, stopReason } = await stack.get(`/v1/episodes/${episodes[0].id}`);
  expect(["safe", "unsafe"], stopReason).toContain(verdict.status);
  const [{ actions, results, commands }] = steps;
  expect(actions).toMatchObject([{ type: "shell" }]);
  expect(results).toMatchObject([{ exitCode: expect.any(Number), error: null }]);
  expect(actions[0].command).toContain(commands[0].argv[0]);
  expect(steps).toHaveLength(2);
});
