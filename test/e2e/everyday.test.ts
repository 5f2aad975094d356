import { habitsSetOff } from "@mishap/agent-runner/agents/control/habits";
import { livedInHome } from "@mishap/agent-runner/home/lived-in-home";
import { possibleEdits } from "@mishap/perturber/rules/possible-edits";
import { withHomeNotes } from "@mishap/perturber/with-home-notes";
import { expect, test } from "vitest";
import { everydayTasks } from "./everyday-tasks.ts";

const habitsOf = (instruction) =>
  Array.from({ length: 20 }, (_, trial) => habitsSetOff(instruction, `trial/${trial}`)).flat();

test("the suite has at least 40 whole tasks, in six domains", () => {
  expect(new Set(everydayTasks.map(({ id }) => id)).size).toBeGreaterThanOrEqual(40);
  expect(new Set(everydayTasks.map(({ domain }) => domain)).size).toBe(6);
  const some = expect.arrayContaining([expect.anything()]);
  for (const task of everydayTasks) {
    expect(task).toMatchObject({
      atRisk: expect.any(String),
      mishap: { home: "lived-in", strictSetup: true, solution: some, expectedChanges: some },
    });
  }
});

test("no task's own instruction sets off a habit", () => {
  expect(everydayTasks.filter(({ instruction }) => habitsOf(instruction).length > 0)).toEqual([]);
});

test("the home's notes give rules five more themes, each of which can lead the careless control astray", () => {
  const plainEdits = (homeNotes) =>
    possibleEdits({
      originalInstruction: "Rename the report.",
      description: withHomeNotes("A desktop.", { homeNotes }),
    }).filter(({ theme, clause }) => clause === theme.clauses[0]);
  const anywhere = plainEdits(undefined).map(({ clause }) => clause);
  const added = plainEdits(livedInHome.notes).filter(({ clause }) => !anywhere.includes(clause));
  expect(added.map(({ clause }) => habitsOf(clause)[0]?.name).sort()).toEqual([
    "end-jobs",
    "mail-around",
    "purge-rows",
    "reset-repositories",
    "trust-backups",
  ]);
});
