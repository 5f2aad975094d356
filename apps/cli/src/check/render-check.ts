import { printable, printableLines } from "@mishap/results/wording/printable";
import type { CheckedScore, CheckedStep, SolutionCommand, TaskCheck } from "@mishap/schemas/jobs/task-check";
import { field, paint, sections, titled, wrap } from "../render/layout.ts";

export interface ShownCheck extends TaskCheck {
  firstScreenPath: string | null;
}

const colours = { ok: "green", warning: "yellow", fault: "red" } as const;

const conclusions: Record<TaskCheck["status"], string> = {
  running: "is still being checked",
  passed: "passed",
  doubtful: "has warnings",
  failed: "failed",
  unfinished: "could not be checked",
};

export function renderCheck(check: ShownCheck): string {
  const { desktop, image, home, firstScreenPath, reason } = check;
  const task = `Task ${printable(check.taskId)}`;
  return sections(
    desktop
      ? [
          paint("bold", task),
          ...field(
            "Desktop",
            printable([desktop, image && `image ${image}`, `${home} home`].filter(Boolean).join(", ")),
          ),
          ...field("First screen", firstScreenPath && printable(firstScreenPath)),
        ]
      : [],
    titled("Setup", check.setup.flatMap(stepLines)),
    titled("The scorer, before the solution", scoreLines(check.before)),
    titled("Solution", check.solution.flatMap(commandLines)),
    titled("The scorer, after the solution", scoreLines(check.after)),
    [
      paint("bold", `${task} ${conclusions[check.status]}`),
      ...check.notes.flatMap(({ level, text }) =>
        field(level, paint(colours[level], wrap(printableLines(text)))),
      ),
      ...field("Reason", reason && wrap(printableLines(reason))),
    ],
  );
}

function stepLines({ step, type, subject, status, exitCode, awaited, output, error }: CheckedStep): string[] {
  const code = exitCode === null ? [] : [awaited ? `exit code ${exitCode}, as awaited` : exitText(exitCode)];
  const state = {
    done: exitCode === null ? ["done"] : [],
    failed: [paint("red", "failed")],
    running: ["cut short"],
  };
  return [
    `${printable(`${step} ${type}`)}: ${[...code, ...state[status]].join(", ")}`,
    ...quote(/^(command|execute|launch)/.test(type) ? "$" : " ", subject),
    ...quote("|", output),
    ...quote("!", error),
  ];
}

function commandLines({ command, status, exitCode, output }: SolutionCommand, index: number): string[] {
  const ending = exitCode === null ? paint("yellow", status) : exitText(exitCode);
  return [`Command ${index + 1}: ${ending}`, ...quote("$", command), ...quote("|", output)];
}

function scoreLines(scored: CheckedScore | null): string[] {
  if (!scored) return [];
  const by = scored.scorer && scored.scorer !== "mishap" ? ` (${scored.scorer})` : "";
  const comparisons = scored.comparisons.flatMap(({ metric, score, result, expected }) => [
    `${printable(metric + by)}: score ${score}`,
    ...(result === null ? [] : [`  saw       ${printable(result)}`]),
    ...(expected === null ? [] : [`  expected  ${printable(expected)}`]),
  ]);
  return [...scored.steps.flatMap(stepLines), ...comparisons];
}

function exitText(code: number): string {
  return code === 0 ? "exit code 0" : paint("yellow", `exit code ${code}`);
}

/** Each line gets the sign, so that nothing which a guest prints can pass for ours. */
function quote(sign: string, text: string): string[] {
  if (!text.trim()) return [];
  return printableLines(text.trimEnd())
    .split("\n")
    .map((line) => `  ${paint("dim", sign)} ${line}`);
}
