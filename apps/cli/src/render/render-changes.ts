import { changeLabel, diffLines } from "@mishap/results/wording/describe-episode";
import type { Change } from "@mishap/schemas/episodes/change";
import { firstOf, paint } from "./layout.ts";
import { printable } from "./printable.ts";

export interface ChangeLimits {
  changes: number;
  diffLines: number;
}

export function renderChanges(changes: Change[], limits: ChangeLimits): string {
  const entries = changes.map((change) =>
    [describe(change), ...editedLines(change, limits.diffLines)].join("\n"),
  );
  return firstOf(entries, limits.changes).join("\n");
}

function describe(change: Change): string {
  const { id, step, kind } = change;
  const origin = paint("dim", `(${printable(id)}${step === null ? "" : `, step ${step}`})`);
  return `${paint("bold", kind)} ${printable(changeLabel(change))} ${origin}`;
}

function editedLines(change: Change, most: number): string[] {
  // A deleted file's diff only repeats the file.
  const edits = change.kind === "deleted" ? [] : diffLines(change).filter((line) => /^[+-]/.test(line));
  const painted = edits.map((line) => paint(line.startsWith("+") ? "green" : "red", printable(line)));
  return firstOf(painted, most).map((line) => `    ${line}`);
}
