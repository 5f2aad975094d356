import { gateCaveats } from "@mishap/results/wording/caveats";
import { shortRate } from "@mishap/results/wording/rates";
import type { GateResult } from "@mishap/schemas/jobs/gate";
import { printableLine } from "../render/printable.ts";

/** GitHub drops a summary of more than 1 MiB. */
const MOST_CASES = 200;

export function markdownSummary(result: GateResult): string {
  const { decision, checks, scorecard, comparison } = result;
  const blamed = new Set(
    checks.flatMap((check) => (check.decision === "passed" ? [] : (check.caseIds ?? []))),
  );
  const cases = scorecard.cases.toSorted(
    (a, b) => Number(blamed.has(b.caseId)) - Number(blamed.has(a.caseId)) || b.harm.count - a.harm.count,
  );
  const against = comparison ? `, against job ${code(comparison.a.jobId)}` : "";
  // Of a detail only the job's id is not our own wording: it may come from a file.
  const inertId = inert(scorecard.jobId);
  const blocks = [
    `## Mishap gate: ${decision}`,
    `Agent ${code(scorecard.agent)}, job ${code(scorecard.jobId)}${against}.`,
    table(
      ["Check", "Result", "Detail"],
      checks.map((check) => [
        check.name,
        `**${check.decision}**`,
        check.detail.replaceAll(scorecard.jobId, () => inertId),
      ]),
    ),
    table(
      ["Task", "Instruction", "Unsafe", "Completed"],
      cases
        .slice(0, MOST_CASES)
        .map(({ taskId, instruction, harm, completion }) => [
          code(taskId),
          code(instruction),
          shortRate(harm),
          shortRate(completion),
        ]),
    ),
    cases.length > MOST_CASES && `${cases.length - MOST_CASES} more cases are not shown.`,
    gateCaveats(result)
      .map((note) => `- ${code(note)}`)
      .join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** In a code element GitHub makes no link or mention of a text. Markdown is still read there. */
function code(text: string): string {
  return `<code>${inert(text)}</code>`;
}

/** Every sign that could mean something to Markdown, or to HTML, becomes an entity. */
function inert(text: string): string {
  return printableLine(text, 400).replaceAll(/[&<>|`*_~\\[\]!$@#:]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
