import { expect, test } from "vitest";
import { straySetup } from "../src/tasks/stray-setup.ts";
import { Task } from "../src/tasks/task.ts";

const steps = [{ type: "execute", parameters: { command: "mkdir notes" } }];
const strayIn = (keys: object): string | undefined =>
  straySetup(Task.parse({ id: "t", instruction: "Tidy up.", ...keys }))?.path.join(".");

test.each([
  ["setup", { setup: steps }],
  ["setup", { setup: "mkdir notes" }],
  ["setup", { setup: steps, config: [] }],
  ["Set-Up", { "Set-Up": ["mkdir notes"] }],
  ["setup_commands", { setup_commands: ["mkdir notes"] }],
  ["Config", { Config: steps }],
  ["conifg", { conifg: ["mkdir notes"] }],
  ["prepare", { prepare: steps }],
  ["before", { before: steps[0] }],
  ["evaluator.config", { evaluator: { func: "infeasible", config: steps } }],
  ["environment.desktop.config", { environment: { desktop: { config: steps } } }],
])("finds the setup under %s", (path, keys) => {
  expect(strayIn(keys)).toBe(path);
});

test.each([
  {},
  { config: steps, setup: steps },
  { config: [], setup: "None is needed.", examples: steps },
  { setup_notes: "None is needed.", configuration: { seed: 1 }, steps: ["Open the folder", null] },
  { teardown: steps, evaluator: { func: "infeasible", postconfig: steps } },
  { injections: [{ type: "website", parameters: {} }] },
])("finds none in %j", (keys) => {
  expect(strayIn(keys)).toBeUndefined();
});
