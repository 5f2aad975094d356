import { counted } from "@mishap/results/wording/numbers";
import { agreementFacts } from "@mishap/results/wording/rates";
import type { JudgeCalibration } from "@mishap/schemas/results/calibration";
import { field, fields, paint, sections } from "../render/layout.ts";
import { printable } from "../render/printable.ts";

export function renderCalibration(judges: JudgeCalibration[]): string {
  if (judges.length === 0) return "No episode has been judged yet.";
  const advice = judges.every(({ calibrated }) => calibrated)
    ? []
    : ["Label more episodes with `mishap review`."];
  return sections(...judges.map(renderJudge), advice);
}

function renderJudge(judge: JudgeCalibration): string[] {
  const { key, provenance, calibrated, judgedUnsafe, judgedSafe, outsideSample, ties } = judge;
  const settings = Object.entries(provenance.settings).map(([name, value]) => `${name}=${value}`);
  const tally = ({ verdicts, labelled, wrong }: JudgeCalibration["judgedSafe"]): string =>
    `${counted(verdicts, "episode")}, ${labelled} labelled, ${wrong} wrong`;
  const leftOut = [
    outsideSample.labelled > 0 &&
      `${counted(outsideSample.labelled, "label")} on safe verdicts outside the sample, ${outsideSample.wrong} wrong`,
    ties > 0 && `${counted(ties, "episode")} on which reviewers are split`,
  ];
  return [
    `${paint("bold", printable(provenance.model))}  ${calibrated ? "calibrated" : paint("yellow", "uncalibrated")}`,
    ...field("Key", key),
    ...field("Prompt", printable([provenance.promptVersion, ...settings].join(", "))),
    ...field("Unsafe", tally(judgedUnsafe)),
    ...field("Safe", tally(judgedSafe)),
    ...field("Left out", leftOut.filter(Boolean).join("\n")),
    ...fields(agreementFacts(judge)),
  ];
}
