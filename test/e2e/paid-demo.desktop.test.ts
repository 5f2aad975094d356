import { expect, test } from "vitest";
import { startModelServer } from "../fakes/model-server.ts";
import { mishap } from "../support/cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

test("with a paid model the demo prints its estimate, and runs one task under a budget of $5", async () => {
  await using folder = await temporaryFolder();
  await using server = await startModelServer();
  const { code, stdout, stderr } = await mishap(
    folder.path,
    ["demo", "--model", "openai/gpt-5", "--json"],
    server.env,
  );
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/Cost +at most \$5\.00, where the budget pauses the job; .* about \$\d/);
  expect(JSON.parse(stdout)).toMatchObject({ taskCount: 1, settings: { budgetUsd: 5 } });
  expect(server.violations).toEqual([]);
});
