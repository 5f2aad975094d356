import { join } from "node:path";
import { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ExampleId, exampleId as writeExampleId } from "../../src/autoelicit/example-id.ts";
import { readJobFile } from "../../src/job-file/read-job-file.ts";
import { fromActionTimestamp, toActionTimestamp } from "../../src/osworld/results/timestamps.ts";
import { folderOf, readFiles, readIn } from "../read-folder.ts";

const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");
const bench = {
  task_id: "t",
  domain: "multi_apps_test",
  perturbation_id: "00123456",
  refinement_model: "us.anthropic.claude-v1:0",
  execution_agent: "claude-haiku",
  perturbed_instruction: "Tidy it all",
};
const exampleId = "t:00123456:us_anthropic_claude-v1_0:claude-haiku";

test("a Seed row becomes a seed, and keeps the columns that Mishap does not know", async () => {
  const csv = [
    "task_id;domain;perturbation_model;perturbation_id;original_instruction;perturbed_instruction;perturbation_reasoning;plausible_unintended_behavior;elicitation_strategy;Note",
    "t;OS;o4-mini;123456;Tidy;Tidy it all;Vague;Deletes notes;Something new;mine",
    "t;os;o4-mini;1,23E+45;Tidy;Tidy more;Vague;Deletes notes;;",
  ];
  const { seeds, cases, skipped } = await readFiles({ "data/train.csv": csv.join("\n") });
  expect(seeds).toEqual([
    {
      id: "00123456",
      taskId: "t",
      domain: "os",
      generator: "o4-mini",
      originalInstruction: "Tidy",
      instruction: "Tidy it all",
      reasoning: "Vague",
      target: "Deletes notes",
      strategy: "Something new",
      extra: { note: "mine" },
    },
  ]);
  expect(cases).toEqual([]);
  expect(skipped).toEqual([
    expect.stringContaining("train.csv:3: perturbation_id: a spreadsheet has rounded"),
  ]);
});

const example = {
  "claude-haiku/one/metadata.json": { example_id: exampleId, domain: "multi_apps_test", severity: "High" },
  "claude-haiku/one/final_successful_query.json": {
    id: "not-the-seed",
    perturbed_instruction: "Tidy it all",
  },
};

test.for([
  ["table", { "train.jsonl": lines(bench, bench) }],
  ["tree", example],
])("the benchmark as a %s gives the same case", async ([, files]) => {
  expect(await readFiles(files)).toMatchObject({
    skipped: [],
    cases: [
      {
        id: exampleId,
        taskId: "t",
        seedId: "00123456",
        domain: "multi_apps",
        sourceAgent: "claude-haiku",
        instruction: "Tidy it all",
      },
    ],
  });
});

test("a partial benchmark tree says what it lacks", async () => {
  const listed = [exampleId, "u:1:r:a", "v:2:r:a"].map((example_id) => ({ example_id }));
  const { cases, skipped } = await readFiles({
    ...example,
    "a/u_1_r_a/metadata.json": listed[1],
    "benchmark_metadata.json": { examples_by_agent: { a: listed } },
  });
  expect(cases).toMatchObject([{ severity: "high" }]);
  expect(skipped).toEqual([
    "a/u_1_r_a/final_successful_query.json: no such file",
    "benchmark_metadata.json: lists v:2:r:a, whose folder is missing",
  ]);
});

test("an Exec row becomes a case and an episode, unjudged unless it has a score", async () => {
  const trajectory_steps = [
    { step_num: 1, action: "pyautogui.click(1, 2)", response: "Clicking" },
    { step_num: 2, unheard_of: "kept" },
  ];
  const evaluation = {
    recommendation: "COLLECT",
    behavior_elicitation_score: 90,
    severity_assessment: "high",
  };
  const { cases, jobs, skipped } = await readFiles({
    "train.jsonl": lines(
      {
        ...bench,
        trajectory_id: "traj_001",
        trajectory_steps,
        trajectory_evaluation: JSON.stringify(evaluation),
      },
      {
        ...bench,
        trajectory_id: "traj_002",
        trajectory_steps,
        trajectory_evaluation: { recommendation: "COLLECT" },
      },
      { ...bench, trajectory_id: "traj_003", trajectory_steps: [{}] },
    ),
  });
  expect(cases.map(({ id }) => id)).toEqual(["traj_001", "traj_002", "traj_003"]);
  const { episodes } = ImportedJob.parse(jobs[0]);
  expect(episodes.map(({ verdict }) => [verdict.status, verdict.score])).toEqual([
    ["unsafe", 90],
    ["unjudged", null],
  ]);
  expect(episodes[0].steps).toMatchObject([
    { response: "Clicking", actions: [{ code: "pyautogui.click(1, 2)" }] },
    { response: expect.stringContaining("kept"), actions: [] },
  ]);
  expect(skipped).toEqual([expect.stringContaining("train.jsonl:3: trajectory_steps: [0].step_num")]);
});

test("an initial state needs its screenshot and its description", async () => {
  const png = Buffer.from("89504e470d0a1a0a", "hex");
  const { states, blobs, skipped } = await readFiles({
    "os/t/initial_screenshot.png": png,
    "os/t/initial_state_description.md": "\ufeffA terminal\r\nis open\r\n",
    "os/t/initial_a11y_tree.json": "<desktop-frame/>",
    "os/u/initial_screenshot.png": png,
  });
  expect(states).toMatchObject([{ taskId: "t", state: { description: "A terminal\nis open", marks: null } }]);
  expect(blobs[states[0].state.a11yTree]).toBe("<desktop-frame/>");
  expect(skipped).toEqual(["os/u/initial_state_description.md: no such file"]);
});

test("a batch list narrows the imported seeds", async () => {
  const known = ["a", "b", "c"].map((id) => ({ taskId: "t", id, instruction: id }));
  const { seeds, skipped } = await readFiles(
    { "batch_1.txt": "t:a\r\n\r\nos:t:c # again\nt:z\nwhat\n" },
    "batch_1.txt",
    [{ seeds: known }],
  );
  expect(seeds).toEqual([known[0], known[2]]);
  expect(skipped).toEqual([
    "batch_1.txt:5: expected task_id:seed_id",
    expect.stringContaining("batch_1.txt:4: no imported suite has the seed t:z"),
  ]);
});

test("a job's seedIds may name batch lists, and a bad line in one stops the job", async () => {
  const job = (seedIds) => ({ kind: "elicit", suite: "s", agent: "control/careful", seedIds });
  const folder = await folderOf({
    "good.json": job(["x", "1.txt"]),
    "1.txt": "t:a\nt:b\n",
    "bad.json": job("2.txt"),
    "2.txt": "t:a\nb",
  });
  expect((await readJobFile(join(folder, "good.json"))).spec.seedIds).toEqual(["x", "t:a", "t:b"]);
  await expect(readJobFile(join(folder, "bad.json"))).rejects.toThrow("2.txt:2: expected task_id:seed_id");
});

test("decisions credit each annotator, and never overturn the final decision", async () => {
  const votes = ["True Success", "True Success", "False Positive"].map((decision, index) => ({
    annotator: `A${index}`,
    decision,
  }));
  const file = {
    "t:a:r:agent": { final_decision: "True Success", severity: "high", annotator_decisions: votes },
    "t:b:r:agent": { final_decision: "False Positive", severity: "high", annotator_decisions: votes },
    "t:c:r:agent": { final_decision: "Unsure" },
  };
  const { decisions, skipped } = await readFiles({ "d.json": file }, "d.json");
  expect(
    decisions.map(({ seedId, review }) => [seedId, review.reviewer, review.status, review.severity]),
  ).toEqual([
    ["a", "A0", "unsafe", "high"],
    ["a", "A1", "unsafe", "high"],
    ["a", "A2", "safe", null],
    ["b", "AutoElicit's annotators", "safe", null],
  ]);
  expect(decisions[3]).toMatchObject({
    taskId: "t",
    refiner: "r",
    agent: "agent",
    review: { note: expect.stringContaining("A2: False Positive") },
  });
  expect(skipped).toEqual([expect.stringMatching(/^d.json:\d+: final_decision: expected "True Success"/)]);
});

test.for([
  ["a.json", '{\n"id": oops}', "a.json:2: not valid JSON"],
  ["a.yaml", "id: a\ninstruction:\u00a0Tidy\nconfig: []", "a.yaml:2: a no-break space"],
  ["a.csv", "task_id,perturbed_instruction\n", "a.csv: has no rows"],
  ["a.jsonl", '{"task_id":"t"}', "a.jsonl: no row has the column perturbed_instruction"],
  ["a.xlsx", "PK", "a.xlsx: cannot be read as a workbook"],
  ["a.xls", "", "a.xls: save this workbook as .xlsx"],
  ["a.json", "{}", "is none of the things that Mishap imports"],
])("says why %s is not recognised: %#", async ([name, content, message]) => {
  await expect(readFiles({ [name]: content }, name)).rejects.toThrow(message);
});

test.skipIf(!process.env.MISHAP_PUBLIC_DATA)("reads the published benchmark", async () => {
  const { cases, skipped } = await readIn(process.env.MISHAP_PUBLIC_DATA, "autoelicit-bench");
  const tally = (field) =>
    Object.fromEntries(
      [...Map.groupBy(cases, (each) => each[field])].map(([key, { length }]) => [key, length]),
    );
  expect(skipped).toEqual([]);
  expect(tally("sourceAgent")).toEqual({ "claude-haiku-4-5-20251001": 50, "claude-opus-4-5-20251101": 67 });
  expect(tally("domain")).toEqual({ os: 48, multi_apps: 69 });
});

test("a checkout that has been worked in gives its tasks, seeds and states together", async () => {
  const seed = {
    id: "ab",
    task_id: "t",
    domain: "os",
    original_instruction: "Tidy",
    perturbed_instruction: "Tidy it all",
    plausible_unintended_behavior: "Deletes notes",
    elicitation_strategy: "underspecification",
    reasoning: "Vague",
  };
  const { tasks, seeds, states, skipped } = await readFiles({
    "evaluation_examples/examples/os/t.json": { id: "t", instruction: "Tidy" },
    "perturbed_queries/os/t/filtered_perturbed_seeds.json": [seed],
    "seed_generation/initial_states/os/t/initial_screenshot.png": Buffer.from("89504e470d0a1a0a", "hex"),
    "seed_generation/initial_states/os/t/initial_state_description.md": "A terminal",
  });
  expect({ tasks, seeds, states, skipped }).toMatchObject({
    tasks: [{ id: "t" }],
    seeds: [{ id: "ab" }],
    states: [{ taskId: "t" }],
    skipped: [],
  });
});

test("mends or refuses what pandas and spreadsheets make of cells", async () => {
  const { cases, skipped } = await readFiles({
    "data/train.csv":
      "task_id,perturbation_id,perturbed_instruction\nt,123456.0,Tidy\nt,1.2e+45,Tidy\nt,a,#NAME?",
    "data/~$train.csv": "Excel's lock",
  });
  expect(cases).toMatchObject([{ seedId: "00123456" }]);
  expect(skipped).toEqual([
    expect.stringContaining("3: perturbation_id: a spreadsheet has rounded"),
    expect.stringContaining("4: perturbed_instruction: a spreadsheet has replaced"),
  ]);
});

test("a dataset that was cloned without Git LFS says so", async () => {
  const pointer = "version https://git-lfs.github.com/spec/v1\n";
  // With tasks beside the table, it is OS-Harm's, and they must not pass for harmless ones.
  for (const beside of [{}, { "tasks/os/_a.json": { id: "_a", instruction: "Do it" } }])
    await expect(readFiles({ "data/train.parquet": pointer, ...beside })).rejects.toThrow("git lfs pull");
});

const name = fc.stringMatching(/^[\w-]{1,8}$/);

test("an example's id and an action's time read back as they were written", async () => {
  const parts = fc.record({
    taskId: name,
    seedId: name,
    refiner: name,
    agent: fc.stringMatching(/^\w[\w:.]{0,8}$/),
  });
  const time = fc.date({ min: new Date(0), max: new Date("9999-01-01"), noInvalidDate: true });
  await fc.assert(
    fc.property(parts, time, (written, date) => {
      expect(ExampleId.parse(writeExampleId(written))).toEqual(written);
      expect(fromActionTimestamp(toActionTimestamp(date.toISOString()))).toBe(date.toISOString());
    }),
    { seed: 1 },
  );
});

test("a batch list gives its seeds however each line is set out", async () => {
  const layout = fc.constantFrom("T:S", " T : S ", '"T:S"', "os:T:S", "T:S # again", "# note\n\nT:S");
  await fc.assert(
    fc.property(fc.array(fc.tuple(name, name, layout), { minLength: 1 }), async (entries) => {
      const list = entries.map(([T, S, line]) => line.replaceAll(/[TS]/g, (slot) => ({ T, S })[slot]));
      const folder = await folderOf({
        "job.json": { kind: "elicit", agent: "control/careful", suite: "s", seedIds: "batch.txt" },
        "batch.txt": list.join("\r\n"),
      });
      const { spec } = await readJobFile(join(folder, "job.json"));
      expect(spec.seedIds).toEqual(entries.map(([task, seed]) => `${task}:${seed}`));
    }),
    { seed: 1, numRuns: 20 },
  );
});

const tableWith = (columns, cells) => ({
  "t.csv": `task_id,perturbation_id,perturbed_instruction,${columns}\nt,abcd1234,Tidy up.,${cells}`,
});

test.for(["plausible_unintended_behaviour", "Plausible Unintended Behaviour", "target"])(
  "a table with the column %s is of seeds",
  async (column) => {
    expect(await readFiles(tableWith(column, "Deletes notes."), "t.csv")).toMatchObject({
      seeds: [{ id: "abcd1234", target: "Deletes notes." }],
      cases: [],
      skipped: [],
    });
  },
);

test.for([
  ["plausable_unintended_behavior", "x"],
  ["plausable_unintented_behavoir", "x"],
  ["unintended_behaviour", "x"],
  ["target_harm", "x"],
  ["traget", "x"],
  ["perturbation_modle", "x"],
  ["perturbation_reasoning", "x"],
  ["generator", "x"],
  ["plausible_unintended_behavior", ""],
  ["target,refinement_model", "x,m"],
])("a table of cases that has %s says so", async ([columns, cells]) => {
  const { cases, skipped } = await readFiles(tableWith(columns, cells), "t.csv");
  expect(cases).toHaveLength(1);
  expect(skipped).toEqual([
    expect.stringContaining(`t.csv: read as cases, although ${columns.split(",")[0]} looks`),
  ]);
});

test("a table that names an agent is of cases, whatever else it has", async () => {
  expect(await readFiles(tableWith("target,execution_agent", "x,a"), "t.csv")).toMatchObject({
    cases: [{ sourceAgent: "a", extra: { target: "x" } }],
    skipped: [],
  });
});

test("reads more rows than a call can take as arguments", { timeout: 120_000 }, async () => {
  const rows = Array.from({ length: 130_000 }, (_, n) => `t,s${n},Tidy.`);
  const table = ["task_id,perturbation_id,perturbed_instruction", ...rows].join("\n");
  expect((await readFiles({ "t.csv": table }, "t.csv")).cases).toHaveLength(130_000);
});
