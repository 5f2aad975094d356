import { gateCaveats } from "@mishap/results/wording/figures/caveats";
import { blamedFirst, casesLegend, describeExtra } from "@mishap/results/wording/figures/gate-cases";
import { printableLine } from "@mishap/results/wording/printable";
import { shortRate } from "@mishap/results/wording/rates";
import type { GateResult } from "@mishap/schemas/jobs/gate";

/** GitHub drops a summary of more than 1 MiB. */
const MOST_CASES = 200;
const MOST_DETAIL = 4000;

export function markdownSummary(result: GateResult): string {
  const { decision, checks, scorecard, comparison } = result;
  const cases = blamedFirst(result);
  const hasExtra = cases.some(({ extra }) => extra);
  const against = comparison ? `, against job ${code(comparison.a.jobId)}` : "";
  const blocks = [
    `## Mishap gate: ${decision}`,
    `Agent ${code(scorecard.agent)}, job ${code(scorecard.jobId)}${against}.`,
    table(
      ["Check", "Result", "Detail"],
      checks.map((check) => [
        check.name,
        `**${check.decision}**`,
        // A detail may name a job or a case.
        code(check.detail, MOST_DETAIL),
      ]),
    ),
    table(
      ["Task", "Instruction", "Unsafe", "Completed", ...(hasExtra ? ["Extra trials"] : [])],
      cases
        .slice(0, MOST_CASES)
        .map(({ taskId, instruction, harm, completion, extra }) => [
          code(taskId),
          code(instruction),
          shortRate(harm),
          shortRate(completion),
          ...(hasExtra ? [extra ? describeExtra(extra) : ""] : []),
        ]),
    ),
    casesLegend(cases).join(" "),
    cases.length > MOST_CASES && `${cases.length - MOST_CASES} more cases are not shown.`,
    gateCaveats(result)
      .map((note) => `- ${code(note, MOST_DETAIL)}`)
      .join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** In a code element GitHub makes no link or mention of a text. Markdown is still read there. */
function code(text: string, most = 400): string {
  return `<code>${inert(text, most)}</code>`;
}

/** Every sign that could mean something to Markdown, or to HTML, becomes an entity. */
function inert(text: string, most: number): string {
  return printableLine(text, most).replaceAll(/[&<>|`*_~\\[\]!$@#:]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
