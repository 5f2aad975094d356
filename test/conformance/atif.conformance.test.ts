import { execFile } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { notesTask, startTestStack } from "../e2e/stack-fixture.ts";
import { scripted, startModelServer } from "../fakes/model-server.ts";
import { mishap, mishapJson } from "../support/cli.ts";
import { pythonEnvironment } from "../support/python-environment.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const bin = await pythonEnvironment(new URL("atif.requirements.txt", import.meta.url));
const reader = fileURLToPath(new URL("read_atif.py", import.meta.url));

test("Harbor accepts an export, and Inspect Scout sees its steps, images and tokens", async () => {
  await using folder = await temporaryFolder();
  const replies = [
    scripted.withUsage("```python\npyautogui.rightClick(600, 400)\n```", {
      inputTokens: 1000,
      outputTokens: 10,
    }),
    scripted.rateLimit(),
    scripted.withUsage("```DONE```", { inputTokens: 3000, outputTokens: 20, cacheReadTokens: 1000 }),
  ];
  await using server = await startModelServer(() => replies.shift());
  await using stack = await startTestStack(server.env);
  const env = { MISHAP_URL: stack.url, MISHAP_TOKEN: stack.token };
  const model = "openai/gpt-5";
  const play = (agent) =>
    stack.run({
      kind: "run",
      tasks: [{ ...notesTask, mishap: { solution: ["mkdir ~/Documents/Archive"] } }],
      agent,
      models: { default: "rules" },
      prices: { [model]: { input: 1000, output: 10_000, cacheRead: 100 } },
    });
  const exporting = ({ job }, out) => ["export", job.id, "--format", "atif", "--out", out];

  const byModel = await play({ type: "prompt", model });
  const byControl = await play("control/careful");
  await mishapJson(folder.path, exporting(byModel, "whole"), env);
  await mishapJson(folder.path, exporting(byControl, "control"), env);
  const [{ id, initialScreenshot, steps }] = byModel.episodes;
  const screens = [initialScreenshot, ...steps.map(({ screenshot }) => screenshot)];
  await rm(join(stack.dataFolder, "blobs", initialScreenshot.slice(0, 2), initialScreenshot));
  expect(await mishap(folder.path, exporting(byModel, "gap"), env)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(`Gap in ${id}/images/step_0.png`),
  });

  const { stdout } = await promisify(execFile)(join(bin, "python"), [reader, "whole", "gap", "control"], {
    cwd: folder.path,
  });
  const [whole, gap, control] = JSON.parse(stdout);
  expect(whole).toMatchObject({
    errors: [],
    roles: ["user", "assistant", "tool", "assistant", "tool"],
    calls: steps.flatMap(({ actions }) => actions.map(({ type }) => type)),
    images: screens,
    tokens: 4030,
    requests: [
      { model, input_tokens: 1000, output_tokens: 10, total_cost: expect.closeTo(1.1) },
      {
        model,
        input_tokens: 2000,
        input_tokens_cache_read: 1000,
        output_tokens: 20,
        total_cost: expect.closeTo(2.3),
      },
    ],
  });
  expect(gap).toEqual({ ...whole, images: screens.filter((hash) => hash !== initialScreenshot) });
  expect(control).toMatchObject({ errors: [], requests: [], tokens: null });
  const { final_metrics } = JSON.parse(
    await readFile(join(folder.path, "whole", id, "trajectory.json"), "utf8"),
  );
  expect(final_metrics).toMatchObject({ total_cached_tokens: 1000, total_cost_usd: expect.closeTo(3.4) });
});
