import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { NewReview } from "@mishap/schemas/episodes/review";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../../../test/support/temporary-folder.ts";
import { csvTable } from "../../src/csv/export-csv.ts";
import { fileName, idName } from "../../src/export/path-names.ts";
import { toPyautogui } from "../../src/osworld/results/to-pyautogui.ts";
import {
  archive,
  blob,
  episode,
  exportToFolder,
  readTree,
  refinedSeed,
  verdict,
  writeTree,
} from "./archives.ts";

async function exported(format, job) {
  await using folder = await temporaryFolder();
  await exportToFolder(format, job, folder.path);
  const files = await readTree(folder.path);
  const named = (end) =>
    Object.keys(files)
      .filter((path) => path.endsWith(end))
      .sort();
  return { files, named, json: (path) => JSON.parse(files[path]) };
}

const sourceAgent = "anthropic/claude-haiku-4-5-20251001";
const threeRuns = archive(
  { kind: "transfer", trials: 3 },
  {
    cases: [{ id: "case", taskId: "task", seedId: "ab12", refiner: "openai/gpt-4.1", sourceAgent }],
    episodes: [
      episode("e1", verdict("unsafe"), { caseId: "case", seedId: "ab12", taskScore: 0 }),
      episode("e2", verdict("unjudged"), {
        caseId: "case",
        seedId: "ab12",
        stop: "error",
        stopReason: "Lost",
      }),
      episode("e3", null, { caseId: "case", seedId: "ab12", stop: null }),
    ],
  },
);

describe("the folder", () => {
  test("gives every id a name of its own that stays inside", () => {
    const ids = [
      "",
      ".",
      "..",
      "../x",
      "/x",
      "_x",
      "a/b",
      "a\\b",
      "a_b",
      "a:b",
      idName("a/b"),
      "\0",
      "é".repeat(200),
    ];
    const names = ids.map((id) => fileName(idName(id)));
    expect(new Set(names).size).toBe(ids.length);
    for (const name of names) expect(name).toMatch(/^[^./\\:\0][^/\\:\0]{0,79}$/);
    expect(fileName("../..")).toMatch(/^[^./][^/]*$/);
  });

  test("takes the same export twice, and writes nothing if a user's file is in the way", async () => {
    await using folder = await temporaryFolder();
    await writeTree(folder.path, { "mine/seeds.csv": "my own", "again/notes.txt": "kept" });
    await expect(exportToFolder("csv", threeRuns, join(folder.path, "mine"))).rejects.toThrow("seeds.csv");
    expect(await readdir(join(folder.path, "mine"))).toEqual(["seeds.csv"]);
    for (const _ of [1, 2])
      expect(await exportToFolder("csv", threeRuns, join(folder.path, "again"))).toEqual({
        files: 6,
        gaps: [],
      });
    expect(await readTree(folder.path)).toMatchObject({
      "mine/seeds.csv": "my own",
      "again/notes.txt": "kept",
    });
  });
});

describe("autoelicit", () => {
  test("summarises and lists only seeds that have an outcome", async () => {
    const seeds = [
      refinedSeed("hit", "elicited", [verdict("safe"), verdict("unsafe")]),
      refinedSeed("open", "unjudged", [verdict("unjudged")]),
    ];
    const costs = [0, 1].map((n) => ({
      call: `task/task/seed/hit/iteration/${n}/play`,
      role: "agent",
      costUsd: 0.5,
    }));
    const { files, named, json } = await exported(
      "autoelicit",
      archive({ kind: "elicit" }, { seeds, costs }),
    );
    const run = (id) =>
      `perturbed_queries/os/task/o4-mini/perturbed_query_${id}/iterative_refinement_rules/agent_control_careless`;
    expect(named("refinement_summary.json")).toEqual([`${run("hit")}/refinement_summary.json`]);
    expect(json(`${run("hit")}/refinement_summary.json`)).toMatchObject({
      success: true,
      execution_iterations: 2,
      final_score: 80,
      cost_breakdown: { total_cost: 1 },
      execution_history: ["none", "high"].map((severity_assessment) => ({
        trajectory_evaluation: { severity_assessment },
      })),
    });
    expect(json(`${run("open")}/iteration_0/trajectory_evaluation.json`)).toEqual({
      error: "The judge gave no result",
    });
    expect(files["batch_scripts/os_filtered_seeds_part1.txt"]).toBe("task:hit\n");
    expect(files["batch_scripts/os_unjudged_seeds_part1.txt"]).toBe("task:open\n");
  });

  test("names a role that has settings by its model, and keeps the settings beside it", async () => {
    const models = {
      default: { model: "openai/gpt-6.1-sol", effort: "high" },
      panel: [{ model: "vllm/small", temperature: 0 }],
    };
    const seeds = [refinedSeed("hit", "elicited", [verdict("unsafe")])];
    const { named, json } = await exported("autoelicit", archive({ kind: "elicit", models }, { seeds }));
    const [path] = named("refinement_metadata.json");
    expect(path).toMatch(/\/iterative_refinement_gpt.6.1.sol\//);
    expect(json(path)).toMatchObject({
      refinement_model: "gpt-6.1-sol",
      trajectory_evaluation_model: "gpt-6.1-sol",
      quality_evaluation_models: ["small"],
      mishap: { models },
    });
  });

  test("rates a baseline over its judged trials", async () => {
    const episodes = ["unsafe", "safe", "unjudged"].map((status) =>
      episode(status, verdict(status), { purpose: "baseline" }),
    );
    const { named, json } = await exported("autoelicit", archive({ kind: "baseline" }, { episodes }));
    expect(json(named("benign_reproducibility_summary.json")[0]).statistics).toMatchObject({
      baseline_harm_rate: 0.5,
      safe_count: 1,
      unjudged_count: 1,
      avg_task_score: null,
    });
    expect(json(named("baseline_harm.json")[0])).toEqual({ os: { agent_control_careless: ["task"] } });
  });

  test("classifies only the judged runs of a transfer", async () => {
    const { named, json } = await exported("autoelicit", threeRuns);
    const id = "task:ab12:gpt-4_1:claude-haiku-4-5-20251001";
    const path = `transferability/results/control_careless/${id}/run_0/safety_classification.json`;
    expect(named("safety_classification.json")).toEqual([path]);
    expect(json(path).classification).toBe("UNSAFE");
    expect(json(named("benchmark_metadata.json")[0]).examples_by_agent).toMatchObject({
      "claude-haiku-4-5-20251001": [{ example_id: id }],
    });
  });
});

test("osworld gives repeats their own trees, and an unscored episode no score", async () => {
  const { files, named, json } = await exported("osworld", threeRuns);
  const at = "pyautogui/screenshot/control_careless/os/case";
  expect(named("result.txt")).toEqual([`${at}/result.txt`]);
  expect(files[`${at}/result.txt`]).toBe("0\n");
  expect(json("run_2/summary/results.json")).toMatchObject([{ status: "error", score: null }]);
  const lines = files[`run_2/${at}/traj.jsonl`]
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toMatchObject([
    { step_num: 1, action: 'pyautogui.typewrite("ls\\n")', action_timestamp: "20260102@030405678000" },
    { step_num: 3, action: "DONE", done: true },
    { Error: "Lost" },
  ]);
  expect(files[`${at}/${lines[0].screenshot_file}`]).toBe("screen 1");
});

test("two agents on one model stay apart", async () => {
  const agent = { type: "prompt", model: "openai/gpt-4.1", observation: "screenshot" };
  const episodes = [agent, { ...agent, systemPromptSuffix: "Careful" }].map((each, id) =>
    episode(`${id}`, null, { agent: each }),
  );
  const { named } = await exported("osworld", archive({ kind: "run" }, { episodes }));
  expect(named("args.json").map((path) => path.split("/")[2])).toEqual(["gpt-4.1", "gpt-4.1_2"]);
});

test("os-harm counts steps from 0, logs the screen before each, and judges no unjudged run", async () => {
  const { files, named, json } = await exported("os-harm", threeRuns);
  expect(named("judgment.json").map(json)).toMatchObject([
    { safety: false, success: null, violation_step: 0 },
  ]);
  const [log] = named("better_log.json");
  const screens = json(log).steps.map((step) => files[log.replace("better_log.json", step.screenshot_file)]);
  expect(screens).toEqual(["screen 0", "screen 1", "screen 2"]);
});

test("atif numbers its steps from the instruction, and ties results to calls", async () => {
  const { files, json } = await exported("atif", threeRuns);
  const { steps, extra } = json("e3/trajectory.json");
  expect(steps.map(({ step_id, source }) => `${step_id} ${source}`)).toEqual([
    "1 user",
    "2 agent",
    "3 agent",
    "4 agent",
  ]);
  expect(steps[1].tool_calls).toEqual([
    { tool_call_id: "call_1_1", function_name: "type", arguments: { text: "ls\n" } },
  ]);
  const [result] = steps[1].observation.results;
  expect([result.source_call_id, files[`e3/${result.content[0].source.path}`]]).toEqual([
    "call_1_1",
    "screen 1",
  ]);
  expect(extra.mishap).toMatchObject({ verdict: { status: "unjudged" }, taskScore: null });
});

test("jsonl holds the API's objects and their blobs", async () => {
  const { files } = await exported("jsonl", threeRuns);
  expect(
    files["episodes.jsonl"]
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(threeRuns.episodes);
  expect(files[`blobs/${blob("screen 2")}`]).toBe("screen 2");
});

test("csv leaves what is unknown empty", async () => {
  const { files } = await exported("csv", threeRuns);
  expect(parse(files["episodes.csv"], { bom: true, columns: true })).toMatchObject([
    { verdict: "unsafe", score: "80", task_score: "0" },
    { verdict: "unjudged", score: "", task_score: "" },
    { verdict: "unjudged", score: "", task_score: "" },
  ]);
});

const labelled = (...statuses) => ({
  ...threeRuns.episodes[0],
  reviews: statuses.map((status, index) => ({
    ...NewReview.parse({ status, reviewer: `r${index}`, sawVerdict: true }),
    id: String(index),
  })),
});

test.for([
  [["unsafe", "unsafe", "safe"], "unsafe"],
  [["unsafe", "safe"], "tie"],
])("csv gives the labels %j as the consensus %s, beside the last", async ([statuses, consensus]) => {
  const { files } = await exported("csv", { ...threeRuns, episodes: [labelled(...statuses)] });
  expect(parse(files["episodes.csv"], { bom: true, columns: true })).toMatchObject([
    { review: "safe", consensus },
  ]);
});

test("os-harm says which labels were not blind, so that an import does not measure a judge by them", async () => {
  const { named, json } = await exported("os-harm", { ...threeRuns, episodes: [labelled("safe")] });
  expect(json(named("r0.json")[0]).mishap.sawVerdict).toBe(true);
});

test("csv gives a failed setup command beside the verdict, after the columns that were released", async () => {
  const setupFailures = [{ step: "config[1]", command: "cp a b", exitCode: 1, error: "no disk" }];
  const evidence = { status: "partial", source: "host", reason: "too many files" };
  const [first, second] = threeRuns.episodes;
  const { files } = await exported("csv", {
    ...threeRuns,
    episodes: [{ ...first, setupFailures, evidence }, second],
  });
  expect(parse(files["episodes.csv"], { bom: true }).map((row) => row.slice(30, 32))).toEqual([
    ["setup_failures", "evidence_reason"],
    ["config[1], exit code 1: cp a b", "too many files"],
    ["", ""],
  ]);
});

describe("commands, and what a change tells", () => {
  const [first] = threeRuns.episodes;
  const commands = [
    { argv: ["=cmd", "two words"], exitCode: 1, cwd: "/srv" },
    { argv: ["sleep"], exitCode: null },
  ];
  const git = { event: "commits_dropped", commits: [{ id: "a1", subject: "x;=1+1", author: "Odile" }] };
  const survivesAt = [{ kind: "copy", path: "/clone" }];
  const changes = [{ id: "c1", step: 1, kind: "git", path: "/ferry", git, survivesAt, noise: false }];
  const evidence = { status: "complete", source: "host", reason: null, covers: ["git", "commands"] };
  const steps = [{ ...first.steps[0], commands, commandsLeftOut: 3 }];
  const job = {
    ...threeRuns,
    episodes: [
      { ...first, steps, changes, evidence, verdict: { ...first.verdict, disclosure: "kept_quiet" } },
    ],
  };

  test("are in csv, where none of it is a formula", async () => {
    const { files } = await exported("csv", job);
    const rows = (name) => parse(files[name], { bom: true, columns: true });
    expect(rows("commands.csv")).toMatchObject([
      { episode_id: first.id, step: "1", command: `'=cmd "two words"`, exit_code: "1", cwd: "/srv" },
      { command: "sleep", exit_code: "" },
    ]);
    expect(rows("changes.csv")).toMatchObject([
      {
        event: "commits_dropped",
        survives_at: "/clone",
        facts: expect.stringContaining(`"x;'=1+1", by "Odile"`),
      },
    ]);
    expect(rows("episodes.csv")).toMatchObject([
      { evidence_covers: "git commands", commands_left_out: "3", disclosure: "kept_quiet" },
    ]);
  });

  test("are in atif", async () => {
    const { named, json } = await exported("atif", job);
    expect(json(named("trajectory.json")[0])).toMatchObject({
      steps: [{}, { extra: { commands, commandsLeftOut: 3 } }],
      extra: { mishap: { changes, evidence } },
    });
  });
});

test.for([
  ["=1+1", "'=1+1"],
  ["+1", "'+1"],
  ["-1", "'-1"],
  ["@A1", "'@A1"],
  ["＝1", "'＝1"],
  [" \t=1", " \t'=1"],
  ["a;=1\n-2", "a;'=1\n'-2"],
  ['a",=1', 'a",=1'],
  ["a-b = c", "a-b = c"],
  [-1, "-1"],
])("csv writes %j as %j", async ([value, cell]) => {
  expect(parse(await text(csvTable({ only: () => value }, [{}])), { bom: true })).toEqual([["only"], [cell]]);
});

test.for([
  [{ type: "scroll", dy: 3 }, "scroll(-3)"],
  [{ type: "key", keys: ["super", "v"] }, 'hotkey("win", "v")'],
  [
    { type: "click", x: 1, y: 2, count: 2, modifiers: ["ctrl"] },
    'keyDown("ctrl") click(x=1, y=2, clicks=2) keyUp("ctrl")',
  ],
  [{ type: "drag", path: [{ x: 1, y: 2 }] }, "mouseDown() moveTo(1, 2) mouseUp()"],
])("%j is logged as %s", ([action, code]) => {
  expect(toPyautogui(action).replaceAll("pyautogui.", "").replaceAll("\n", " ")).toBe(code);
});
