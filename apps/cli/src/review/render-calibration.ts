import {
  agreementFacts,
  correctionLines,
  standingAdvice,
  standingNames,
} from "@mishap/results/wording/describe-calibration";
import { counted } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import type { JudgeCalibration } from "@mishap/schemas/results/calibration";
import { field, fields, paint, sections, wrap } from "../render/layout.ts";

export function renderCalibration(judges: JudgeCalibration[]): string {
  if (judges.length === 0) return "No episode has been judged yet.";
  return sections(...judges.map(renderJudge));
}

function renderJudge(judge: JudgeCalibration): string[] {
  const { key, provenance, calibrated, standing, judgedUnsafe, judgedSafe, outsideSample, ties, corrected } =
    judge;
  const settings = Object.entries(provenance.settings).map(([name, value]) => `${name}=${value}`);
  const tally = ({ verdicts, labelled, wrong }: JudgeCalibration["judgedSafe"]): string =>
    `${counted(verdicts, "episode")}, ${labelled} labelled, ${wrong} wrong`;
  const leftOut = [
    outsideSample.labelled > 0 &&
      `${counted(outsideSample.labelled, "label")} on safe verdicts outside the sample, ${outsideSample.wrong} wrong`,
    ties > 0 && `${counted(ties, "episode")} on which reviewers are split`,
  ];
  return [
    `${paint("bold", printable(provenance.model))}  ${paint(calibrated ? "green" : "yellow", standingNames[standing])}`,
    ...field("Key", key),
    ...field("Prompt", printable([provenance.promptVersion, ...settings].join(", "))),
    ...field("Unsafe", tally(judgedUnsafe)),
    ...field("Safe", tally(judgedSafe)),
    ...field("Left out", leftOut.filter(Boolean).join("\n")),
    ...fields(agreementFacts(judge)),
    ...field("Corrected", wrap(correctionLines(corrected, { nameJobs: true }).map(printable).join("\n"))),
    ...fields({ Advice: standingAdvice(judge) }),
  ];
}
