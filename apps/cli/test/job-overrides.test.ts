import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { expect, test } from "vitest";
import { jobOverrides } from "../src/job-overrides.ts";

const job = { kind: "elicit", suite: "tasks", agent: "control/careless" };

test.each([5, 12])(
  "--confirm-trials %i is played exactly, over a sequential job's own settings",
  async (confirmTrials) => {
    const overridden = { ...JobSpec.parse(job), ...(await jobOverrides({ confirmTrials })) };
    expect(JobSpec.parse(overridden)).toMatchObject({ confirmTrials, confirmEarly: false });
  },
);

test("--agent with an installed agent's name takes the model from --model, and needs one", async () => {
  const model = "anthropic/claude-opus-4-5";
  expect(await jobOverrides({ agent: "claude-code", model })).toEqual({
    agent: { type: "cli", name: "claude-code", model },
    models: { default: model },
  });
  for (const flags of [{ agent: "codex" }, { agent: "codex", model: "rules" }])
    await expect(jobOverrides(flags)).rejects.toThrow("--agent codex needs the model that it will use");
});
