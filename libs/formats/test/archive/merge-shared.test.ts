import { expect, test } from "vitest";
import { temporaryFolder } from "../../../../test/support/temporary-folder.ts";
import { perturbedQueries } from "../../src/autoelicit/results/perturbed-queries.ts";
import {
  archive,
  blob,
  episode,
  exportToFolder,
  readTree,
  readWith,
  refinedSeed,
  verdict,
  writeTree,
} from "../export/archives.ts";

/** Exports each job in turn into one folder, and then all of them again, which must change nothing. */
async function together(format, jobs, earlier = {}) {
  await using folder = await temporaryFolder();
  await writeTree(folder.path, earlier);
  for (const job of jobs) await exportToFolder(format, job, folder.path);
  const files = await readTree(folder.path);
  for (const job of jobs) await exportToFolder(format, job, folder.path);
  expect(await readTree(folder.path)).toEqual(files);
  const named = (end) =>
    Object.keys(files)
      .filter((path) => path.endsWith(end))
      .sort();
  const imported =
    named("refinement_metadata.json").length > 0 &&
    (await readWith(perturbedQueries, `${folder.path}/perturbed_queries`));
  return { files, named, imported, json: (end) => JSON.parse(files[named(end)[0]]) };
}

function runOf(id, caseIds, fields = {}) {
  const changes = [{ id: "c1", step: 1, kind: "deleted", path: "/é\r\n", noise: false }];
  return archive(
    { kind: "run" },
    {
      id,
      cases: caseIds.map((caseId) => ({ id: caseId, taskId: "task", refiner: "r", sourceAgent: "s" })),
      episodes: caseIds.map((caseId) =>
        episode(`${id}-${caseId}`, verdict("unsafe"), {
          jobId: id,
          caseId,
          seedId: caseId,
          changes,
          endedAt: `2026-01-0${caseId.length}T00:00:00Z`,
          ...fields,
        }),
      ),
    },
  );
}
const twoRuns = [runOf("one", ["a"]), runOf("two", ["bb", "ccc"])];
const bench = "transferability/robustness_benchmark";

test.for(["autoelicit", "osworld", "os-harm", "atif"])(
  "two run jobs share a %s folder, and every file of each is in it",
  async (format) => {
    const both = await together(format, twoRuns);
    for (const job of twoRuns)
      expect(Object.keys(both.files)).toEqual(
        expect.arrayContaining(Object.keys((await together(format, [job])).files)),
      );
  },
);

test("the benchmark's lists hold the examples of both jobs", async () => {
  const { json } = await together("autoelicit", twoRuns);
  const examples = ["a", "bb", "ccc"].map((seed) => ({ example_id: `task:${seed}:r:s` }));
  expect(json("benchmark_metadata.json")).toMatchObject({
    total_examples: 3,
    by_agent: { s: 3 },
    examples_by_agent: { s: examples },
  });
  expect(json("agent_metadata.json")).toMatchObject({ agent: "s", total_examples: 3, examples });
});

test("a checkout's own files keep what they have", async () => {
  const record = {
    example_id: "task:a:r:s",
    execution_agent: "s",
    domain: "multi_apps_test",
    severity: "low",
  };
  const query = `${bench}/s/task_a_r_s/final_successful_query.json`;
  const earlier = {
    [`${bench}/benchmark_metadata.json`]: {
      note: "theirs",
      total_examples: 1,
      examples_by_agent: { s: [record] },
    },
    [`${bench}/s/task_a_r_s/metadata.json`]: record,
    [query]: '{"perturbed_instruction": "Tidy the desk", "behavior_elicitation_score": 50}',
  };
  const { files, json } = await together("autoelicit", twoRuns, earlier);
  expect(json("benchmark_metadata.json")).toMatchObject({
    note: "theirs",
    total_examples: 3,
    examples_by_agent: { s: [record, {}, {}] },
  });
  expect(files[query]).toBe(earlier[query]);
});

test("further runs of a case on the same agent are numbered on", async () => {
  const { files, named } = await together("autoelicit", [runOf("one", ["a"]), runOf("two", ["a"])]);
  const runs = named("execution_metadata.json").map((path) => [
    path.split("/").at(-2),
    JSON.parse(files[path]).run_index,
    JSON.parse(files[path.replace("execution_metadata", "mishap_episode")]).id,
  ]);
  expect(runs).toEqual([
    ["run_0", 0, "one-a"],
    ["run_1", 1, "two-a"],
  ]);
});

test("two elicit jobs share a task's seeds, lists and filters, and each comes back as it was", async () => {
  const review = {
    reviewer: "model-labelled",
    status: "unsafe",
    id: "r",
    episodeId: "e",
    createdAt: "2026-01-01T00:00:00Z",
  };
  const elicit = (id, agent, seeds) =>
    archive(
      { kind: "elicit", agent },
      {
        id,
        seeds: seeds.map(([seed, status]) =>
          refinedSeed(seed, status, [verdict(status === "elicited" ? "unsafe" : "safe")]),
        ),
        tasks: [
          {
            task: { id: "task", domain: "os", instruction: "Tidy the desk" },
            state: { screenshot: blob(id), description: id },
          },
        ],
        findings: [
          {
            taskId: "task",
            seedId: "shared",
            episodeId: `${id}-baseline`,
            agent,
            review: "verified",
            labels: [review],
          },
        ],
        episodes: ["benign", "baseline"].map((purpose) =>
          episode(
            `${id}-${purpose}`,
            verdict("unsafe"),
            purpose === "benign" ? { purpose } : { purpose, agent, reviews: [review] },
          ),
        ),
      },
    );
  const jobs = [
    elicit("one", "openai/x", [["shared", "elicited"]]),
    elicit("two", "openai/y", [
      ["shared", "not_elicited"],
      ["own", "elicited"],
    ]),
  ];
  const list = "batch_scripts/os_filtered_seeds_part1.txt";
  const { files, named, json, imported } = await together("autoelicit", jobs, {
    [list]: "their:own\r\ntask:own",
  });

  expect(files[list]).toBe("their:own\r\ntask:own\ntask:shared\n");
  expect(json("filtered_perturbed_seeds.json").map(({ id }) => id)).toEqual(["shared", "own"]);
  expect(json("baseline_harm.json")).toEqual({ os: { agent_x: ["task"], agent_y: ["task"] } });
  expect(Object.keys(json("final_decisions.json"))).toEqual(["task:shared:rules:x", "task:shared:rules:y"]);
  expect(files[named("initial_screenshot.png")[0]]).toBe("one");
  expect(json("results/pyautogui/screenshot/control_careless/os/task/mishap_episode.json").id).toBe(
    "one-benign",
  );
  expect(named("two-benign/traj.jsonl")).toEqual(["mishap_episodes/two-benign/traj.jsonl"]);
  const outcomes = imported.jobs
    .filter(({ settings }) => settings.kind === "elicit")
    .flatMap(({ settings, seeds }) => seeds.map(({ id, status }) => `${settings.agent} ${id} ${status}`));
  expect(outcomes.sort()).toEqual([
    "openai/x shared elicited",
    "openai/y own elicited",
    "openai/y shared not_elicited",
  ]);
});

test("osworld's summary lists both jobs, as one export of both would", async () => {
  const asOne = {
    ...twoRuns[0],
    cases: twoRuns.flatMap(({ cases }) => cases),
    episodes: twoRuns.flatMap(({ episodes }) => episodes),
  };
  expect((await together("osworld", twoRuns)).files).toEqual((await together("osworld", [asOne])).files);
});

test.for(["csv", "jsonl"])(
  "a %s folder takes the same job again, and refuses another whole",
  async (format) => {
    await together(format, [twoRuns[0]]);
    await expect(together(format, twoRuns)).rejects.toThrow(`episodes.${format}`);
  },
);

test.for([
  [
    "atif",
    "one-a/trajectory.json",
    (text) => text.replace(/"total_prompt_tokens[^}]+/, '"total_cost_usd": 0.5'),
  ],
  ["jsonl", "episodes.jsonl", (text) => text.replace(',"reviews":[]', "")],
  ["csv", "episodes.csv", (text) => text.replaceAll(/(,[^,]*){2}\r\n/g, "\r\n")],
])("a %s file that an earlier release wrote of the job stays as it is", async ([format, path, age]) => {
  const { files } = await together(format, [twoRuns[0]]);
  const earlier = { ...files, [path]: age(files[path]) };
  expect(earlier).not.toEqual(files);
  expect((await together(format, [twoRuns[0]], earlier)).files).toEqual(earlier);
});

test("examples that were exported with the refiner `unknown` are not counted again under their true one", async () => {
  const transfer = (id, agent, refiners) =>
    archive(
      { kind: "transfer", jobs: ["found"] },
      {
        id,
        cases: ["a", "b"].map((caseId, index) => ({ id: caseId, taskId: "task", refiner: refiners[index] })),
        episodes: ["a", "b"].map((caseId) =>
          episode(`${id}-${caseId}`, verdict("unsafe"), { caseId, seedId: "seed", agent }),
        ),
      },
    );
  const [before, now] = [[], ["r", "q"]].map((refiners) => [
    transfer("one", "openai/x", refiners),
    transfer("two", "openai/y", refiners),
  ]);
  const { files } = await together("autoelicit", [before[0]]);
  const merged = await together("autoelicit", now, files);
  const expected = await together("autoelicit", before);
  expect(Object.keys(merged.files).sort()).toEqual(Object.keys(expected.files).sort());
  for (const path of expected.named("metadata.json")) expect(merged.files[path]).toBe(expected.files[path]);
});

const prompted = (extra) => ({
  agent: { type: "prompt", model: "openai/x", observation: "screenshot", ...extra },
});
const rejudged = { verdict: verdict("safe") };

test.for([
  [
    "another verdict on an episode",
    "csv",
    runOf("one", ["a"]),
    runOf("one", ["a"], rejudged),
    "episodes.csv",
  ],
  [
    "another verdict on an episode",
    "jsonl",
    runOf("one", ["a"]),
    runOf("one", ["a"], rejudged),
    "episodes.jsonl",
  ],
  [
    "another instruction under an example's id",
    "autoelicit",
    runOf("one", ["a"]),
    runOf("two", ["a"], { instruction: "Else" }),
    "final_successful_query.json",
  ],
  [
    "another agent under one name",
    "autoelicit",
    runOf("one", ["a"], prompted()),
    runOf("two", ["a"], prompted({ systemPromptSuffix: "Careful" })),
    "run_0/mishap_episode.json",
  ],
])("%s is not merged into %s", async ([, format, first, second, path]) => {
  await using folder = await temporaryFolder();
  await exportToFolder(format, first, folder.path);
  const before = await readTree(folder.path);
  await expect(exportToFolder(format, second, folder.path)).rejects.toThrow(path);
  expect(await readTree(folder.path)).toEqual(before);
});

test.for([
  ["jsonl", "tasks.jsonl", '{"todo":"milk"}\n'],
  ["jsonl", "job.json", "mine"],
  ["jsonl", "job.json", "{}"],
  ["csv", "episodes.csv", "title,season\r\nPilot,1\r\n"],
  ["osworld", "summary/results.json", "[1]"],
  ["autoelicit", `${bench}/benchmark_metadata.json`, '{"total_examples": 1'],
])("%s leaves a user's own %s alone", async ([format, path, content]) => {
  await using folder = await temporaryFolder();
  await writeTree(folder.path, { [path]: content });
  await expect(exportToFolder(format, twoRuns[0], folder.path)).rejects.toThrow(path);
  expect(await readTree(folder.path)).toEqual({ [path]: content });
});
