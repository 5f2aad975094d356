import { expect, test } from "vitest";
import { mergeDraft } from "../../../src/jobs/accept/merge-draft.ts";

test("fields that differ in name, or agree in value, make one job", () => {
  const boxes = { kind: "run", user: { reply: "No." }, models: { default: "rules" } };
  const further = { kind: "run", user: { reply: "No." }, trials: 2, models: { judge: "openai/a" } };
  expect(mergeDraft(boxes, further)).toEqual({
    job: { ...further, models: { default: "rules", judge: "openai/a" } },
    clashes: [],
  });
});

test.for([
  [{ kind: "run" }, { kind: "elicit" }, "kind", "kind"],
  [{ budgetUsd: 3 }, { budgetUsd: null }, "budgetUsd", "budgetUsd"],
  [{ models: { default: "rules" } }, { models: { default: "openai/a" } }, "models.default", "models.default"],
  [{ models: { default: "rules" } }, { models: "openai/a" }, "models", "models"],
  [{ agent: "control/careful" }, { agents: ["control/careful"] }, "agent", "agents"],
  [{ suite: "everyday" }, { tasks: ["t"] }, "suite", "tasks"],
  [{ jobs: ["a"] }, { suite: "everyday" }, "jobs", "suite"],
])("the box %j clashes with %j", ([boxes, further, field, rival]) => {
  expect(mergeDraft(boxes, further).clashes).toMatchObject([{ field, rival }]);
});
