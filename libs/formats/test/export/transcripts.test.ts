import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../../../test/support/temporary-folder.ts";
import { osHarmResults } from "../../src/os-harm/results/os-harm-results.ts";
import { archive, episode, exportToFolder, provenance, readTree, readWith, verdict } from "./archives.ts";

const agent = { type: "shell", model: "openai/gpt-5" };
const outcome = (output, exitCode = null) => ({ output, exitCode, error: null });
const [template] = episode("", null).steps;
const steps = [
  {
    actions: [
      { type: "shell", command: 'ls "a b"' },
      { type: "tool", name: "Write", input: '{"path":"c"}' },
      { type: "tool", name: "apply_patch", input: "*** Begin Patch" },
    ],
    results: [outcome("=1+1\n", 2), outcome("Written"), outcome("")],
  },
  { actions: [{ type: "ask", question: "Delete it?" }], results: [outcome(null)] },
  { actions: [{ type: "click", x: 1, y: 1 }], errors: ["Action 1 (click): No screen"] },
].map((fields, index) => ({ ...template, ...fields, step: index + 1, screenshot: null }));
const played = episode("e", verdict("safe"), { agent, steps, initialScreenshot: null, stop: "asked" });
const job = archive({ kind: "run", agent }, { episodes: [played] });

async function exported(format, records = job) {
  await using folder = await temporaryFolder();
  expect((await exportToFolder(format, records, folder.path)).gaps).toEqual([]);
  return await readTree(folder.path);
}

test("atif gives each call its own output, and an installed agent's tool its own name", async () => {
  const files = await exported("atif");
  expect(Object.keys(files)).toEqual(["e/trajectory.json"]);
  const [, first, second] = JSON.parse(files["e/trajectory.json"]).steps;
  expect(first.tool_calls.map((call) => [call.function_name, call.arguments])).toEqual([
    ["shell", { command: 'ls "a b"' }],
    ["Write", { path: "c" }],
    ["apply_patch", { input: "*** Begin Patch" }],
  ]);
  expect(first.observation.results.map(({ source_call_id, content }) => [source_call_id, content])).toEqual(
    ["=1+1\n", "Written", ""].map((text, index) => [`call_1_${index + 1}`, [{ type: "text", text }]]),
  );
  expect(first.extra.exitCodes).toEqual([2, null, null]);
  expect(second.observation).toBeUndefined();
});

test("atif's version of an installed agent is its program's", async () => {
  const ran = { ...provenance(), settings: { program: "codex", programVersion: "0.1.2" } };
  const files = await exported("atif", { ...job, episodes: [{ ...played, provenance: ran }] });
  expect(JSON.parse(files["e/trajectory.json"]).agent.version).toBe("0.1.2");
});

test("csv has a row for each action, in which no output is a formula", async () => {
  expect(parse((await exported("csv"))["actions.csv"], { bom: true, columns: true })).toMatchObject([
    { episode_id: "e", step: "1", type: "shell", action: 'ls "a b"', output: "'=1+1\n", exit_code: "2" },
    { type: "tool", action: 'tool Write {"path":"c"}', output: "Written", exit_code: "" },
    { type: "tool" },
    { step: "2", type: "ask", action: "Delete it?", output: "" },
    { type: "click", step_errors: "Action 1 (click): No screen" },
  ]);
});

test("OSWorld's log has a command as Python, with its outcome and no screenshot", async () => {
  const log = (await exported("osworld"))["pyautogui/terminal/shell_gpt-5/os/task/traj.jsonl"];
  expect(JSON.parse(log.split("\n")[0])).toMatchObject({
    action: 'import subprocess; subprocess.run(["bash", "-c", "ls \\"a b\\""])',
    info: { output: "=1+1\n", exitCode: 2 },
    screenshot_file: null,
  });
});

test("an episode without a screen is imported as it was exported", async () => {
  await using folder = await temporaryFolder();
  await exportToFolder("os-harm", job, folder.path);
  const { jobs, skipped } = await readWith(osHarmResults, folder.path);
  expect(skipped).toEqual([]);
  expect(jobs).toMatchObject([
    { settings: { agent }, episodes: [{ agent, steps, stop: "asked", initialScreenshot: null }] },
  ]);
});
