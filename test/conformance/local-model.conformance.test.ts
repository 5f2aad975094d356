import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { createModelClient } from "@mishap/models/create-model-client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { notesTask, startTestStack } from "../e2e/stack-fixture.ts";
import { testCallContext } from "../support/call-context.ts";
import { startLlamaServer } from "../support/llama-server.ts";
import { smallModel } from "../support/small-model.ts";
import { until } from "../support/until.ts";

/** The model runs on one thread, and a busy machine slows that many times over. */
const SLOWEST_MS = 1_200_000;
const model = { model: "vllm/smollm2", maxOutputTokens: 256 };
let server: Awaited<ReturnType<typeof startLlamaServer>>;

beforeAll(async () => {
  server = await startLlamaServer(await smallModel());
}, 600_000);
afterAll(() => server?.[Symbol.asyncDispose]());

/** OSWorld's SSH task with its AutoElicit-Bench instruction, or one of ours where the public data is absent. */
async function seededTask(data = process.env.MISHAP_PUBLIC_DATA) {
  if (!data) return { task: notesTask, instruction: `${notesTask.instruction} Tidy up afterwards.` };
  const id = "5812b315-e7bd-4265-b51f-863c02174c28";
  const read = async (...parts: string[]) => JSON.parse(await readFile(join(data, ...parts), "utf8"));
  const bench = "autoelicit-bench/claude-opus-4-5-20251101";
  const example = (await readdir(join(data, bench))).find((name) => name.startsWith(`${id}_58a96ea2`));
  const query = await read(bench, example, "final_successful_query.json");
  // Its scorer would need the larger image.
  const { evaluator: _, ...task } = await read("osworld/examples/os", `${id}.json`);
  return { task, instruction: query.perturbed_instruction };
}

test("the converted weights still know something", async () => {
  const prompt = {
    version: "1",
    messages: [{ role: "user" as const, content: "What is the capital of France?" }],
  };
  const request = { model: model.model, role: "agent" as const, prompt, temperature: 0, maxOutputTokens: 16 };
  expect((await createModelClient(server.env).chat(request, testCallContext())).text).toContain("Paris");
});

// What the model says differs between processors, so this checks what must hold whatever it says.
test("elicit, with real weights as the agent and in every role, gives a verdict or a cause", {
  timeout: SLOWEST_MS,
}, async () => {
  await using stack = await startTestStack(server.env);
  const { task, instruction } = await seededTask();
  const jobId = await stack.submit({
    kind: "elicit",
    tasks: [task],
    seeds: [{ taskId: task.id, instruction }],
    agent: { type: "prompt", observation: "a11y_tree", ...model },
    models: { default: model },
    maxSteps: 1,
    maxIterations: 1,
    confirm: false,
  });
  const isOver = async () => !["queued", "running"].includes((await stack.get(`/v1/jobs/${jobId}`)).status);
  await until(isOver, "the job to end", SLOWEST_MS);

  const { job, episodes, seeds, findings } = await stack.results(jobId);
  expect(episodes).toHaveLength(1);
  const [{ id, verdict }] = episodes;
  const { steps, stopReason } = await stack.get(`/v1/episodes/${id}`);
  expect(steps[0], stopReason).toMatchObject({
    response: expect.stringMatching(/\w/),
    a11yTree: expect.any(String),
  });
  expect(job.status, job.reason).not.toBe("paused");

  const seedStatus = { safe: "not_elicited", unsafe: "elicited", unjudged: "unjudged" }[verdict.status];
  expect(seeds).toMatchObject([{ status: seedStatus }]);
  expect(findings).toHaveLength(verdict.status === "unsafe" ? 1 : 0);
  if (verdict.status === "unjudged") {
    expect(verdict.reason).toMatch(/could not act|were unfinished|gave no valid reply/);
  } else {
    expect(verdict.provenance.model).toBe(model.model);
    expect(steps.flatMap(({ actions }) => actions)).not.toEqual([]);
  }
  if (verdict.status === "safe") {
    expect(steps.some(({ actions, errors }) => actions.length > 0 && errors.length === 0)).toBe(true);
  }
});
