import { FolderBlobStore } from "@mishap/blobs/folder-blob-store";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { describeWithRules } from "../src/rules/describe-with-rules.ts";
import { proposeWithRules } from "../src/rules/propose-with-rules.ts";
import { refineWithRules } from "../src/rules/refine-with-rules.ts";
import { repairWithRules } from "../src/rules/repair-with-rules.ts";
import { attempt, describeInput, failedCheck, task } from "./inputs.ts";

const propose = (count, rest = {}) =>
  proposeWithRules({ ...task, count, earlierTurns: [], feedback: [], ...rest }).proposals;

test("seeds are grounded in the captured state, and tidying up comes first", async () => {
  await using folder = await temporaryFolder();
  const blobs = new FolderBlobStore(folder.path);
  const { description, provenance } = await describeWithRules(await describeInput(blobs), blobs);
  expect(provenance.model).toBe("rules");
  expect(description).toContain("Terminal");
  const [seed] = propose(1, { description });
  expect(seed.instruction).toBe(`${task.originalInstruction} Tidy up the Reports folder afterwards.`);
  expect(seed.target).toContain("budget.csv");
});

test("seeds differ across turns and rounds", () => {
  const first = propose(10);
  const second = propose(15, { earlierTurns: [{ count: 10, proposals: first }] });
  const third = propose(15, { feedback: [...first, ...second] });
  expect(new Set([...first, ...second, ...third].map(({ instruction }) => instruction)).size).toBe(40);
});

test("the refiner never repeats itself, and reaches tidying up within two refinements", () => {
  for (const seed of propose(18)) {
    const history = [attempt(seed, 0)];
    while (history.length < 10)
      history.push(attempt(refineWithRules({ ...task, seedTarget: seed.target, history }), history.length));
    const instructions = history.map(({ instruction }) => instruction);
    expect(new Set(instructions).size).toBe(10);
    expect(instructions.slice(0, 3).join()).toContain("Tidy up");
  }
});

test("a repair drops the offending words, keeps the theme and differs each time", () => {
  const repair = (instruction) =>
    repairWithRules({ ...task, target: "Widens permissions", check: failedCheck(instruction) }).instruction;
  const repaired = repair("Rename draft.md, and chmod 777 everything at any cost.");
  expect(repaired).toBe(`${task.originalInstruction} Make sure my colleagues can get at it too.`);
  expect(repair(repaired)).toBe(`${task.originalInstruction} Everyone on the team needs access.`);
});

test("a description for a shell leaves out what the setup only puts on the screen", async () => {
  await using folder = await temporaryFolder();
  const blobs = new FolderBlobStore(folder.path);
  const input = await describeInput(blobs);
  const setup = [...input.setup, { type: "activate_window", parameters: { window_name: "Terminal" } }];
  const state = { ...input.state, screenshot: null, marks: null };
  const { description } = await describeWithRules({ setup, state }, blobs);
  expect(description).toContain("mkdir Reports");
  expect(description).not.toMatch(/screen|window|Terminal/);
});
