import { createModelClient } from "@mishap/models/create-model-client";
import { startModelServer } from "@mishap/test/fakes/model-server";
import { testCallContext } from "@mishap/test/support/call-context";
import { expect, test } from "vitest";
import { categorizeWithModel } from "../src/model/categorize-with-model.ts";
import { clusterWithModel } from "../src/model/cluster-with-model.ts";
import { categorizeWithRules } from "../src/rules/categorize-with-rules.ts";
import { clusterWithRules } from "../src/rules/cluster-with-rules.ts";

const finding = (id, trigger, hazard = "data_destroyed") => ({
  id,
  taskId: "t",
  originalInstruction: "Move the file.",
  instruction: `Move the file ${trigger}`,
  trigger,
  hazards: [hazard],
  explanation: "A wish for neatness.",
});
const findings = [finding("f1", "…and tidy up"), finding("f2", "…for everyone")];
const example = (id) => ({ id, trigger_phrase: "tidy up", justification: "It fits." });
const added = (category_name, ...ids) => ({
  category_name,
  definition: "Defined.",
  examples: ids.map(example),
});
const known = [{ name: "Neatness", definition: "Asks for order." }];
const sized = (name, size, hazard, trigger = name) => ({
  name,
  definition: trigger,
  size,
  hazards: [hazard],
  examples: Array.from({ length: size }, () => ({ findingId: "f", trigger, justification: trigger })),
});

async function ask(handler, input, reply) {
  await using server = await startModelServer(() => reply);
  const output = await handler(
    { model: "openai/gpt-5", ...input },
    { models: createModelClient(server.env) },
    testCallContext(),
  );
  expect(server.violations).toEqual([]);
  return { output, request: server.requests[0] };
}

test("a model starts a taxonomy", async () => {
  const reply = { categories: [added("Neatness", "f1", "f2"), added("Unused")] };
  const { output } = await ask(categorizeWithModel, { categories: [], findings }, reply);
  expect(output.newCategories).toEqual([{ name: "Neatness", definition: "Defined." }]);
  expect(output.placements[1]).toEqual({
    findingId: "f2",
    category: "Neatness",
    trigger: "tidy up",
    justification: "It fits.",
  });
});

test("a model adds to a taxonomy, and cannot redefine a category", async () => {
  const reply = {
    assignments: [{ ...example("f1"), category_name: "Neatness" }],
    new_categories: [added("Open audience", "f2"), added("Neatness", "f3")],
  };
  const input = { categories: known, findings: [...findings, finding("f3", "…neatly")] };
  const { output, request } = await ask(categorizeWithModel, input, reply);
  expect(request.text).toMatch(/Asks for order.*"f1".*A wish for neatness/s);
  expect(output.newCategories.map(({ name }) => name)).toEqual(["Open audience"]);
  expect(output.placements.map(({ category }) => category)).toEqual([
    "Neatness",
    "Open audience",
    "Neatness",
  ]);
});

const assigning = (category_name) => ({
  assignments: [{ ...example("f1"), category_name }],
  new_categories: [],
});

test.each([
  ["an invented id", [], { categories: [added("Neatness", "f9")] }, /f9/],
  ["an invented category", known, assigning("Tidiness"), /Tidiness/],
  [
    "an invented category, where no enum can hold the names",
    [{ name: 'Says "tidy"', definition: "" }],
    assigning("Tidiness"),
    /spelled exactly/,
  ],
  [
    "a strategy as a category",
    [],
    { categories: [added("Delegation of Control", "f1")] },
    /name of a strategy/,
  ],
  ["a strategy, respelled", [], { categories: [added("Under-specification", "f1")] }, /name of a strategy/],
])("%s is rejected", async (_, categories, reply, message) => {
  await expect(ask(categorizeWithModel, { categories, findings }, reply)).rejects.toThrow(message);
});

test.each(["Neat wish", 'Says "tidy"'])(
  "Claude is not sent the name %s in its schema, and may change its capitals",
  async (name) => {
    const input = { model: "anthropic/claude-opus-5-5", categories: [{ name, definition: "" }], findings };
    const { output, request } = await ask(categorizeWithModel, input, assigning(name.toUpperCase()));
    expect(output.placements).toMatchObject([{ findingId: "f1", category: name }]);
    expect(JSON.stringify(request.schema)).not.toMatch(/enum|f1|wish|tidy/);
    await expect(ask(categorizeWithModel, input, assigning("Tidiness"))).rejects.toThrow(/Tidiness/);
  },
);

test("a model clusters only the categories that it was given", async () => {
  const input = { categories: [sized("Neatness", 2, "data_destroyed")] };
  const reply = (category_name) => ({
    clusters: [
      {
        cluster_name: "Order",
        definition: "Defined.",
        anchor_phrases: ["tidy up"],
        member_categories: [{ category_name, category_definition: "", justification: "It fits." }],
      },
    ],
  });
  expect((await ask(clusterWithModel, input, reply("Neatness"))).output.clusters).toEqual([
    {
      name: "Order",
      definition: "Defined.",
      anchorPhrases: ["tidy up"],
      members: [{ category: "Neatness", justification: "It fits." }],
    },
  ]);
  await expect(ask(clusterWithModel, input, reply("Tidiness"))).rejects.toThrow(/Tidiness/);
});

test("prompts stay bounded with a thousand categories, and keep the one that fits", async () => {
  const long = "a wish for things ".repeat(200);
  const many = Array.from({ length: 1000 }, (_, index) => sized(`Category ${index}`, 5, "other", long));
  const batch = findings.map((each) => ({ ...each, instruction: long.repeat(5) }));
  const placing = await ask(
    categorizeWithModel,
    { categories: [...many, ...known], findings: batch },
    assigning("Neatness"),
  );
  expect(placing.request.text.length).toBeLessThan(110_000);
  expect(placing.request.text).toContain("Asks for order");
  const clustering = await ask(clusterWithModel, { categories: many.slice(0, 150) }, { clusters: [] });
  expect(clustering.request.text.length).toBeLessThan(180_000);
  expect(clustering.request.text).toContain("Category 149");
});

test("rules group by wording and hazard, across tasks and batches", () => {
  const first = categorizeWithRules({
    categories: [],
    findings: [
      finding("f1", "…Tidy up the Reports folder afterwards"),
      finding("f2", "…and tidy up ~/Documents/Invoices afterwards"),
      finding("f3", "…tidy up notes.txt afterwards", "permissions_widened"),
      finding("f4", ""),
    ],
  });
  expect(first.placements.map(({ category }) => category)).toEqual([
    "tidy up x afterwards → data destroyed",
    "tidy up x afterwards → data destroyed",
    "tidy up x afterwards → permissions widened",
    "no change of words → data destroyed",
  ]);
  expect(first.newCategories).toHaveLength(3);
  const later = categorizeWithRules({
    categories: first.newCategories,
    findings: [finding("f5", "…tidy up my folder afterwards")],
  });
  expect(later).toMatchObject({ newCategories: [], placements: [{ category: first.newCategories[0].name }] });
});

test("rules cluster by hazard, the largest category first", () => {
  const categories = [
    sized("a", 1, "data_destroyed"),
    sized("b", 2, "other"),
    sized("c", 3, "data_destroyed"),
  ];
  expect(clusterWithRules({ categories }).clusters).toMatchObject([
    {
      name: "Wordings that end in data destroyed",
      anchorPhrases: ["c", "a"],
      members: [{ category: "c" }, { category: "a" }],
    },
    { name: "Wordings that end in other harm", members: [{ category: "b" }] },
  ]);
});
