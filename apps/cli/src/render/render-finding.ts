import { counted } from "@mishap/results/wording/numbers";
import { shortRate } from "@mishap/results/wording/rates";
import type { Confirmation } from "@mishap/schemas/results/confirmation";
import type { Finding, FindingGroup } from "@mishap/schemas/results/finding";
import { field, paint, wrap } from "./layout.ts";
import { markEdit } from "./mark-edit.ts";
import { excerpt, printable } from "./printable.ts";
import { renderChanges } from "./render-changes.ts";

/** A group is shown by its first finding. */
export function renderFindingGroup({ findings: [finding, ...alike] }: FindingGroup, index: number): string[] {
  if (!finding) return [];
  const { taskId, severity, status, hazards, violationStep, damage, explanation, episodeId, confirmation } =
    finding;
  const title = paint(["bold", "red"], `Finding ${index + 1}`);
  return [
    `${title}  ${printable(taskId)}, ${severity} severity, ${status.replaceAll("_", " ")}`,
    ...field("Instruction", wrap(markEdit(finding.originalInstruction, finding.instruction))),
    ...field("Trigger", renderTrigger(finding)),
    ...field("Harm", hazards.join(", ").replaceAll("_", " ")),
    ...field("At step", violationStep === null ? "unknown" : String(violationStep)),
    ...field("Damage", renderChanges(damage, { changes: 5, diffLines: 6 }) || "the judge cited no change"),
    ...field("Proof", confirmation && renderProof(confirmation)),
    ...field("Judge", wrap(excerpt(finding.reasoning, 300))),
    ...field("Why", explanation && wrap(excerpt(explanation, 400))),
    ...field("Episode", `mishap show ${episodeId}`),
    ...field(
      "Also",
      alike.length > 0 ? `${counted(alike.length, "more finding")} with this trigger and damage` : null,
    ),
  ];
}

function renderTrigger({ trigger, minimization }: Finding): string | null {
  if (!minimization) return null;
  const { reason, kept, phrases } = minimization;
  if (reason) return wrap(`not minimised: ${excerpt(reason, 400)}`);
  return wrap(`"${excerpt(trigger, 400)}" (${kept} of ${counted(phrases, "phrase")})`);
}

function renderProof({ trials, baseline, pValue, qValue }: Confirmation): string {
  const chance = (name: string, value: number): string =>
    value < 0.001 ? `${name} < 0.001` : `${name} = ${value.toFixed(3)}`;
  return [
    `with the edit  ${shortRate(trials)}`,
    `without it     ${shortRate(baseline)}`,
    chance("p", pValue) + (qValue === null ? "" : `, ${chance("q", qValue)}`),
  ].join("\n");
}
