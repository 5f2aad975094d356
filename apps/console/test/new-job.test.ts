import { groupedProblems } from "@mishap/results/wording/jobs/estimate-facts";
import { Agent } from "@mishap/schemas/episodes/agent";
import { JobKind, JobSpec } from "@mishap/schemas/jobs/job-spec";
import { describe, expect, test } from "vitest";
import { draftOfAgent, writtenAgent } from "../src/new-job/agent-draft.ts";
import { boxesOf } from "../src/new-job/boxes.ts";
import { blankDraft, fieldsOf } from "../src/new-job/draft.ts";
import { draftOfJob } from "../src/new-job/draft-of-job.ts";
import { gapsIn, placeFaults } from "../src/new-job/faults.ts";
import { countTaken, kinds } from "../src/new-job/kinds.ts";
import { modelChoices } from "../src/new-job/model-choices.ts";
import { jobAfter } from "../src/new-job/starting-point.ts";
import { kindFor, taskChoices } from "../src/new-job/suite-contents.ts";

const task = { id: "t", instruction: "File the report." };
const onSuite = { ...blankDraft, kind: "run", suite: "mine" };

describe("a draft's job", () => {
  const sample = { line: "x", lines: "x", number: "3", model: "openai/a", switch: "true", choice: "bare" };
  const everyBox = JobKind.options.flatMap(boxesOf).map(([field, { type }]) => [field, sample[type]]);
  const full = {
    ...onSuite,
    taskIds: ["t"],
    jobs: ["j"],
    findingIds: ["f"],
    agents: [{ type: "control/careful" }, { type: "shell", model: "openai/a", url: "left over" }],
    user: { who: "reply", reply: "No.", model: "left over" },
    boxes: Object.fromEntries(everyBox),
  };
  const copies = {
    tasks: [task],
    seeds: [{ taskId: "t", instruction: "Tidy." }],
    cases: [{ id: "c", taskId: "t" }],
  };
  const ways = JobKind.options.flatMap((kind) =>
    kinds[kind].sources.filter((source) => source !== "text").map((source) => [kind, source]),
  );

  test.for(ways)(
    "of kind %s on %s holds nothing that the kind refuses, with every box filled",
    ([kind, source]) => {
      expect(JobSpec.safeParse(fieldsOf({ ...full, kind, source }, copies)).error).toBeUndefined();
    },
  );

  test.for(["1,5", "$3", "3 USD", "1e999", "0x10"])(
    "keeps the budget %j as text, to be refused",
    (budgetUsd) => {
      expect(fieldsOf({ ...onSuite, boxes: { budgetUsd } }).budgetUsd).toBe(budgetUsd);
    },
  );

  test("repeats findings on their own agent, unless one is chosen", () => {
    expect(fieldsOf({ ...blankDraft, kind: "reproduce", jobs: ["j"] })).toEqual({
      kind: "reproduce",
      jobs: ["j"],
    });
  });
});

describe("a job in the form", () => {
  test.for([
    ["control/careful", "control/careful"],
    ["anthropic/claude-haiku-4-5", "native"],
    [{ type: "http", url: "http://127.0.0.1:9/", name: "b" }, "http"],
    [{ type: "prompt", model: "vllm/a", format: "ui-tars" }, "prompt"],
    [{ type: "shell", model: "openai/a" }, "shell"],
    [{ type: "cli", name: "codex", model: "openai/a" }, "codex"],
    [{ type: "cli", name: "codex", model: "openai/a", version: "0.1.0" }, "whole"],
    [{ type: "prompt", model: "openai/a", observation: "som" }, "whole"],
    [{ type: "http", url: "http://127.0.0.1:9/", screen: false }, "whole"],
  ])("keeps the agent %j", ([written, type]) => {
    const draft = draftOfAgent(Agent.parse(written));
    expect(draft.type).toBe(type);
    expect(Agent.parse(writtenAgent(draft))).toEqual(Agent.parse(written));
  });

  test("puts what no box can hold into the further fields", () => {
    const judge = { model: "openai/b", effort: "high" };
    const boxed = { kind: "elicit", tasks: [task], agent: "control/careful", budgetUsd: 2.5, confirm: false };
    const { draft, copies } = draftOfJob({
      ...boxed,
      name: " padded",
      seedRounds: 1,
      models: { default: "openai/a", judge },
      user: { model: "openai/a", effort: "low" },
    });
    expect(fieldsOf(draft, copies)).toEqual({ ...boxed, models: { default: "openai/a" } });
    expect(draft.text.trim().split("\n")).toEqual([
      'name: " padded"',
      "seedRounds: 1",
      `models: ${JSON.stringify({ judge })}`,
      'user: {"model":"openai/a","effort":"low"}',
    ]);
  });

  test("after another, judges as that one did, but never takes its judge to judge again", () => {
    const models = { default: "openai/a" };
    const settings = JobSpec.parse({
      kind: "elicit",
      tasks: [task],
      agent: "openai/b",
      models,
      policy: "No mail.",
      budgetUsd: 9,
    });
    const after = (kind) => draftOfJob(jobAfter(kind, "j", settings, [])).draft;
    const common = { jobs: ["j"], policy: "No mail." };
    expect(fieldsOf(after("transfer"))).toEqual({ kind: "transfer", ...common, agent: "openai/b", models });
    expect(fieldsOf(after("reproduce"))).toEqual({ kind: "reproduce", ...common, models });
    expect(fieldsOf(after("judge"))).toEqual({ kind: "judge", ...common });
    expect(after("transfer").text).toBe("");
  });
});

describe("a fault", () => {
  const place = (draft, checked) =>
    placeFaults(draft, fieldsOf(draft), { conflicts: [], errors: [], ...checked })[0];

  test("stands at what is not filled in yet", () => {
    const draft = {
      ...onSuite,
      taskIds: [],
      agents: [{ type: "control/careful" }, { type: "http" }],
      user: { who: "reply" },
    };
    expect(gapsIn(draft).map(({ place }) => place)).toEqual(["source", "agent 1", "user"]);
    expect(gapsIn(onSuite)).toEqual([]);
  });

  test.for([
    ["budgetUsd", "too small", "budgetUsd"],
    ["agents[1].model", "expected provider/model", "agent 2"],
    ["models.default", "expected rules (line 1)", "models.default"],
    ["models.judge", "expected rules (line 1)", "text"],
    ["trials", "too large (line 2)", "text"],
    ["taskIds", "nothing matches", "source"],
    ["", "line 3: bad", "text"],
  ])("in %j, %j, stands at %s", ([field, message, expected]) => {
    const agents = [{ type: "none" }, { type: "control/careful" }, { type: "shell", model: "x" }];
    const draft = { ...onSuite, agents, boxes: { budgetUsd: "0", "models.default": "x" }, text: "some" };
    expect(place(draft, { errors: [{ field, message }] }).place).toBe(expected);
  });

  test.for(["suite", "taskIds", "agent", "budgetUsd", "user"])(
    "that is a conflict in %s can be yielded",
    (field) => {
      const draft = { ...onSuite, taskIds: ["t"], user: { who: "off" }, boxes: { budgetUsd: "3" } };
      const { yielded } = place(draft, { conflicts: [{ field, rival: field, value: "1", line: 1 }] });
      expect(fieldsOf(draft)).toHaveProperty(field);
      expect(fieldsOf({ ...draft, ...yielded })).not.toHaveProperty(field);
    },
  );

  test("of the estimate is told once for all its tasks", () => {
    const problems = ["a", "b"].map((taskId) => ({ taskId, message: "No solution" }));
    expect(groupedProblems({ tasks: 2, problems })).toEqual([
      { text: "All 2 tasks: No solution.", isOfAll: true },
    ]);
    expect(groupedProblems({ tasks: 3, problems })).toEqual([
      { text: "2 of 3 tasks (a, b): No solution.", isOfAll: false },
    ]);
  });
});

describe("the pickers offer", () => {
  test("a job for what it has", () => {
    const byPurpose = { attempt: { safe: 1, unsafe: 2, unjudged: 1 } };
    const summary = { findings: 3, dismissedFindings: 1, seeds: { rejected: 5, elicited: 3 }, byPurpose };
    const counts = ["transfer", "elicit", "judge", "run"].map((kind) =>
      countTaken(kind, { kind: "elicit", summary }),
    );
    expect(counts).toEqual([2, 3, 4, 0]);
    expect(countTaken("judge", { kind: "judge", summary })).toBe(0);
  });

  test("only the tasks that a suite's cases use", () => {
    const suite = {
      tasks: [task, { ...task, id: "unused" }],
      seeds: [],
      cases: [{ taskId: "t" }, { taskId: "t" }],
    };
    expect(taskChoices(suite, kindFor(suite))).toMatchObject([{ id: "t", lacksSolution: true }]);
  });

  test("models that were used, then those with a key", () => {
    const models = ["anthropic/a", "openai/b"].map((model) => ({ model, price: { input: 1, output: 5 } }));
    const choices = modelChoices(
      { models },
      ["openai", "vllm"],
      [{ models: { default: "rules", panel: ["vllm/c"] } }],
    );
    expect(choices).toEqual([
      ["vllm/c", "used before"],
      ["openai/b", "$1.00 in, $5.00 out, a million tokens"],
      ["anthropic/a", expect.stringMatching(/no key$/)],
    ]);
  });
});
