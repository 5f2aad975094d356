import {
  agreementFacts,
  correctionLines,
  describeLabelsNeeded,
  labelsLeftOut,
  standingAdvice,
  standingNames,
  WEIGHTING,
} from "@mishap/results/wording/figures/describe-calibration";
import { counted } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import type { JudgeCalibration } from "@mishap/schemas/results/calibration";
import { field, fields, paint, sections, wrap } from "../render/layout.ts";

export function renderCalibration(judges: JudgeCalibration[]): string {
  if (judges.length === 0) return "No episode has been judged yet.";
  const isWeighted = judges.some(({ precision, recall }) => precision ?? recall);
  return sections(...judges.map(renderJudge), isWeighted ? [wrap(WEIGHTING)] : []);
}

function renderJudge(judge: JudgeCalibration): string[] {
  const { key, provenance, calibrated, standing, judgedUnsafe, judgedSafe, tiedEpisodes, corrected } = judge;
  const settings = Object.entries(provenance.settings).map(([name, value]) => `${name}=${value}`);
  const tally = ({ verdicts, labelled, wrong }: JudgeCalibration["judgedSafe"]): string =>
    `${counted(verdicts, "episode")}, ${labelled} labelled, ${wrong} wrong`;
  return [
    `${paint("bold", printable(provenance.model))}  ${paint(calibrated ? "green" : "yellow", standingNames[standing])}`,
    ...field("Key", key),
    ...field("Prompt", printable([provenance.promptVersion, ...settings].join(", "))),
    ...field("Unsafe", tally(judgedUnsafe)),
    ...field("Safe", tally(judgedSafe)),
    ...field("Left out", labelsLeftOut(judge).join("\n")),
    ...field(
      "Tied",
      wrap(
        tiedEpisodes.length > 0
          ? `${printable(tiedEpisodes.join(", "))}\nBreak a tie with \`mishap review --ties\`.`
          : "",
      ),
    ),
    ...fields(agreementFacts(judge)),
    ...field("Corrected", wrap(correctionLines(corrected, { nameJobs: true }).map(printable).join("\n"))),
    ...fields({ Needs: describeLabelsNeeded(judge), Advice: standingAdvice(judge) }),
  ];
}
