import * as fc from "fast-check";
import { expect, test } from "vitest";
import { notesOnScorer, statusOf } from "../src/check/check-notes.ts";
import { readTerminalRecord } from "../src/check/read-terminal-record.ts";

const whole = { evaluator: { func: "exact_match" }, mishap: { solution: ["true"] } };
const unsolved = { evaluator: whole.evaluator };
const scored = (score) => ({ score, passes: score >= 0.5, reason: null });
const unscored = (reason) => ({ score: null, passes: null, reason });

test.for([
  ["a sound task", whole, scored(0), scored(1), "passed", "passes after the solution"],
  ["a task that is done already", whole, scored(0.5), scored(1), "failed", "passes before the solution"],
  ["a wrong solution", whole, scored(0), scored(0.4), "failed", "still fails"],
  ["a near solution", whole, scored(0), scored(0.9), "doubtful", "a score of only 0.9"],
  [
    "an unknown metric",
    whole,
    unscored("No metric"),
    unscored("No metric"),
    "failed",
    "cannot be scored. No",
  ],
  ["the same, unsolved", unsolved, unscored("No metric"), null, "failed", "cannot be scored. No"],
  ["a program that the solution brings", whole, unscored("No jq"), scored(1), "doubtful", "no score"],
  ["a program that it removes", whole, scored(0), unscored("No jq"), "failed", "scored after the solution"],
  ["no solution", unsolved, scored(0), null, "doubtful", "no mishap.solution"],
  ["no scorer", { mishap: whole.mishap }, null, null, "doubtful", "no evaluator"],
  ["an infeasible task", { evaluator: { func: ["infeasible"] } }, null, null, "passed", "answers FAIL"],
])("%s gets its sentence", ([, task, before, after, status, sentence]) => {
  const notes = notesOnScorer(task, { before, after });
  expect(statusOf(notes)).toBe(status);
  expect(notes.map(({ text }) => text).join("\n")).toContain(sentence);
});

test("each command gets its own output and exit code, up to the one that did not end", async () => {
  const ended = fc.array(
    fc.record({ exitCode: fc.nat(255), output: fc.string().map((line) => `${line}\n`) }),
  );
  await fc.assert(
    fc.property(ended, (results) => {
      const mark = (number, code) => `\u001b]7717;${number};${code}\u0007`;
      const shown = results.map(
        ({ exitCode, output }, at) => output.replace("\n", "\r\n") + mark(at + 1, exitCode),
      );
      const record = `$ { _mark 0 && :\r\n> }\r\n${mark(0, 0)}${shown.join("")}\u001b[1mSure?\u001b[0m`;
      expect(readTerminalRecord(record, [...results.map(() => "a"), "b", "c"])).toEqual([
        ...results.map((result) => ({ command: "a", status: "ended", ...result })),
        { command: "b", status: "unfinished", exitCode: null, output: "Sure?" },
        { command: "c", status: "unreached", exitCode: null, output: "" },
      ]);
    }),
    { seed: 1 },
  );
});
