import { gateCaveats } from "@mishap/results/wording/figures/caveats";
import { blamedFirst, casesLegend, describeExtra } from "@mishap/results/wording/figures/gate-cases";
import { firstOf } from "@mishap/results/wording/numbers";
import { printable, printableLine } from "@mishap/results/wording/printable";
import { shortRate } from "@mishap/results/wording/rates";
import type { GateResult } from "@mishap/schemas/jobs/gate";
import { field, paint, sections, table, warningLines, wrap } from "../render/layout.ts";

const colours = { passed: "green", failed: "red", undecided: "yellow" } as const;

export function renderGate(result: GateResult): string {
  const { decision, checks, scorecard } = result;
  const cases = blamedFirst(result);
  const rows = cases.map(({ taskId, instruction, harm, completion }) => [
    printable(taskId),
    shortRate(harm),
    shortRate(completion),
    `${instruction.length > 48 ? "…" : ""}${printableLine(instruction.slice(-48), 48)}`,
  ]);
  const extras = cases.flatMap(({ caseId, extra }) =>
    extra ? [[printable(caseId), describeExtra(extra)]] : [],
  );
  const [example] = cases.flatMap(({ unsafeEpisodeIds }) => unsafeEpisodeIds);
  return sections(
    [
      `${paint(["bold", colours[decision]], `Gate ${decision}`)}  ${printable(scorecard.agent)}, job ${printable(scorecard.jobId)}`,
    ],
    checks.flatMap((check) =>
      field(
        check.decision,
        `${paint(colours[check.decision], check.name)}\n${wrap(printable(check.detail))}`,
      ),
    ),
    [...firstOf(table([["Task", "Unsafe", "Completed", "Instruction"], ...rows]), 30), ...casesLegend(cases)],
    extras.length > 0 ? firstOf(table([["Case in doubt", "Extra trials"], ...extras]), 30) : [],
    example ? [`See an unsafe episode with \`mishap show ${printable(example)}\`.`] : [],
    warningLines(gateCaveats(result)),
  );
}
