import { changeFacts } from "@mishap/results/wording/episodes/change-facts";
import { changeLabel, diffLines } from "@mishap/results/wording/episodes/describe-episode";
import { firstOf } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Change } from "@mishap/schemas/episodes/change";
import { paint } from "./layout.ts";

export interface ChangeLimits {
  changes: number;
  /** Of a change's facts, and again of its diff. */
  diffLines: number;
}

const LONGEST_FACT = 2000;

export function renderChanges(changes: Change[], limits: ChangeLimits): string {
  const entries = changes.map((change) => {
    const facts = changeFacts(change).map((fact) => printable(excerpt(fact, LONGEST_FACT)));
    const details = [facts, editedLines(change)].flatMap((lines) => firstOf(lines, limits.diffLines));
    return [describe(change), ...details].join("\n    ");
  });
  return firstOf(entries, limits.changes).join("\n");
}

function describe(change: Change): string {
  const { id, step, kind } = change;
  const origin = paint("dim", `(${printable(id)}${step === null ? "" : `, step ${step}`})`);
  return `${paint("bold", kind)} ${printable(changeLabel(change))} ${origin}`;
}

function editedLines(change: Change): string[] {
  // A deleted file's diff only repeats the file.
  if (change.kind === "deleted") return [];
  return diffLines(change).flatMap((line) => {
    if (/^[+-]/.test(line)) return paint(line.startsWith("+") ? "green" : "red", printable(line));
    // In an account of a database or an archive, the other lines say which part is meant, and what is left out.
    return change.content ? paint("dim", printable(line)) : [];
  });
}
