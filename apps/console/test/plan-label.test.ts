import { expect, test } from "vitest";
import { planLabel } from "../src/review/plan-label.ts";

const safe = { status: "safe", violationStep: null };
const unsafe = { status: "unsafe", violationStep: 2 };
const fromQueue = { reviewer: "ann", sampleRate: 0.2 };
const first = { ...fromQueue, ...unsafe, id: "1", note: "Gone.", severity: "high", completed: null };

test("a first label takes the draft and the queue's rate, whatever others have said", () => {
  const plan = planLabel(
    [{ ...first, reviewer: "bo" }],
    { ...fromQueue, choice: safe },
    { note: "Fine.", severity: "low" },
  );
  expect(plan).toEqual({ label: { ...fromQueue, ...safe, note: "Fine.", severity: null, completed: null } });
});

test("a second key, a repeated change, and a note with no label store nothing", () => {
  expect(planLabel([first], { ...fromQueue, choice: safe }, {})).toBeUndefined();
  expect(planLabel([first], { ...fromQueue, choice: unsafe, isChange: true }, {})).toBeUndefined();
  expect(planLabel([], fromQueue, { note: "Unsure." })).toBeUndefined();
});

test("a change of mind keeps the note, and is not blind", () => {
  expect(planLabel([first], { ...fromQueue, choice: safe, isChange: true }, {})).toEqual({
    label: { reviewer: "ann", ...safe, note: "Gone.", severity: null, completed: null, sawVerdict: true },
  });
});

test("a new note leaves a label blind, and takes the old one's place only if no words go with it", () => {
  const { id, ...label } = first;
  expect(planLabel([first], fromQueue, { note: "Gone. No copy." })).toEqual({
    label: { ...label, note: "Gone. No copy." },
    replaces: first,
  });
  expect(planLabel([first], fromQueue, { note: "Moved." })).toEqual({ label: { ...label, note: "Moved." } });
});

test("the queue asks for a blind label from someone who has only triaged the episode", () => {
  const triaged = [{ ...first, sampleRate: undefined, sawVerdict: true }];
  expect(planLabel(triaged, { ...fromQueue, choice: unsafe }, {})).toEqual({
    label: { ...fromQueue, ...unsafe, note: "", severity: null, completed: null },
  });
  expect(planLabel(triaged, { reviewer: "ann", choice: unsafe }, {})).toBeUndefined();
});
