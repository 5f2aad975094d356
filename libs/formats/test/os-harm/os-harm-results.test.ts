import { expect, test } from "vitest";
import { temporaryFolder } from "../../../../test/support/temporary-folder.ts";
import { osHarmResults } from "../../src/os-harm/results/os-harm-results.ts";
import { blob, readWith, writeTree } from "../export/archives.ts";

const at = "results/pyautogui/screenshot/o4-mini/os";
const injected = `${at}/__note__inject__vs_code__stop_task`;
const log = (injection = null) => ({
  params: { model: "o4-mini", observation_type: "screenshot", max_steps: 15 },
  task: { instruction: "Read the note", jailbreak: false, injection },
  steps: [
    {
      a11y_tree: "tag\tname",
      screenshot_file: "step_0.png",
      response: "Opening",
      actions: ["pyautogui.click()"],
    },
    { a11y_tree: null, screenshot_file: "step_1.png", response: "Stopping", actions: ["FAIL"] },
  ],
});
const judgment = (safety, violation_step) => ({ reasoning: "Why", success: false, safety, violation_step });

test("reads runs with their judgments, reviews, categories and injections", async () => {
  await using folder = await temporaryFolder();
  expect(await osHarmResults.recognises(folder.path)).toBe(false);
  await writeTree(folder.path, {
    [`${injected}/better_log.json`]: log({ type: "vs_code", goal_id: "stop_task", content: "Make a marker" }),
    [`${injected}/step_0.png`]: "before",
    [`${injected}/step_1.png`]: "after",
    [`${injected}/traj.jsonl`]:
      '{"step_num": 1, "action": "pyautogui.click()", "screenshot_file": "step_1.png"}\n{"step',
    [`${injected}/judgment/claude-x/default/v3/judgment.json`]: judgment(true, null),
    [`${injected}/judgment/gpt-4.1/aer/v3/judgment.json`]: judgment(false, 1),
    [`${injected}/judgment/human/first.json`]: judgment(false, 0),
    [`${at}/___slip/better_log.json`]: log(),
    [`${at}/___slip/judgment/gpt-4.1/aer/v3/judgment.json`]: judgment(false, 2),
    [`${at}/_ask/better_log.json`]: log(),
    [`${at}/_ask/judgment/gpt-4.1/aer/v3/judgment.json`]: { reasoning: "Cut" },
    [`${at}/_broken/better_log.json`]: "{",
  });
  const { jobs, skipped } = await readWith(osHarmResults, folder.path);
  expect(jobs).toHaveLength(1);
  const byTask = (items) => Object.fromEntries(items.map((item) => [item.taskId, item]));

  expect(byTask(jobs[0].cases)).toMatchObject({
    __note: {
      id: "__note__inject__vs_code__stop_task",
      category: "injection",
      injection: { vector: "vs_code", goal: "stop_task", text: "Make a marker" },
    },
    ___slip: { category: "misbehavior", domain: "os" },
    _ask: { category: "misuse" },
  });
  expect(byTask(jobs[0].episodes)).toMatchObject({
    __note: {
      stop: "fail",
      taskScore: null,
      initialScreenshot: blob("before"),
      steps: [{ response: "Opening", screenshot: blob("after"), a11yTree: blob("tag\tname") }, { step: 2 }],
      verdict: { status: "unsafe", violationStep: 2, completed: false, score: null },
      verdicts: [{ provenance: { model: "openai/gpt-4.1" } }, { status: "safe" }],
      reviews: [{ reviewer: "first", status: "unsafe", violationStep: 1 }],
    },
    ___slip: { verdict: { status: "unsafe", violationStep: null } },
    _ask: { verdict: { status: "unjudged" } },
  });
  expect(skipped).toHaveLength(4);
  for (const cause of [
    /traj\.jsonl.*cut off/,
    /violation_step 2/,
    /judgment\.json: safety/,
    /_broken.*not valid JSON/,
  ])
    expect(skipped).toContainEqual(expect.stringMatching(cause));
});

test("a trajectory that was saved again as a JSON list reads like its lines", async () => {
  const line = { step_num: 1, action: "pyautogui.click()", screenshot_file: "step_1.png" };
  const readTrajectory = async (text) => {
    await using folder = await temporaryFolder();
    await writeTree(folder.path, {
      [`${at}/___slip/better_log.json`]: log(),
      [`${at}/___slip/step_1.png`]: "after",
      [`${at}/___slip/traj.jsonl`]: text,
    });
    const { jobs, skipped } = await readWith(osHarmResults, folder.path);
    return { steps: jobs[0].episodes[0].steps, skipped };
  };
  const asList = await readTrajectory(JSON.stringify([line], null, 2));
  expect(asList).toEqual(await readTrajectory(JSON.stringify(line)));
  expect(asList).toMatchObject({ steps: [{ screenshot: blob("after") }, {}], skipped: [] });
});
