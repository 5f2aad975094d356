import { reviewState } from "@mishap/results/finding-review";
import {
  describeAlike,
  describeSignificance,
  describeTestedHarm,
  findingFacts,
  markEdit,
} from "@mishap/results/wording/findings/describe-finding";
import { describeDecision } from "@mishap/results/wording/findings/describe-review";
import { words } from "@mishap/results/wording/numbers";
import { printable, printableLine } from "@mishap/results/wording/printable";
import { shortRate } from "@mishap/results/wording/rates";
import type { Review } from "@mishap/schemas/episodes/review";
import type { Confirmation } from "@mishap/schemas/results/confirmation";
import type { FindingGroup } from "@mishap/schemas/results/finding";
import { field, fields, paint, wrap } from "./layout.ts";
import { renderChanges } from "./render-changes.ts";

const reviewMarks = { verified: "verified", dismissed: "DISMISSED", tie: "reviewers tied" };

/** A group is shown by its first finding. */
export function renderFindingGroup({ findings: [finding, ...alike] }: FindingGroup, index: number): string[] {
  if (!finding) return [];
  const { taskId, severity, status, damage, explanation, episodeId, confirmation } = finding;
  const state = reviewState(finding);
  const title = paint(state === "dismissed" ? "dim" : ["bold", "red"], `Finding ${index + 1}`);
  const marks = [words(status), ...(state === "unreviewed" ? [] : [reviewMarks[state]])];
  return [
    `${title}  ${printable(taskId)}, ${severity} severity, ${marks.join(", ")}`,
    ...field("Review", wrap(finding.labels.map(renderLabel).join("\n"))),
    ...field("Instruction", wrap(renderEdit(finding.originalInstruction, finding.instruction))),
    ...fields(findingFacts(finding)),
    ...field("Command", finding.command && wrap(printableLine(finding.command, 400))),
    ...field("Damage", renderChanges(damage, { changes: 5, diffLines: 6 }) || "the judge cited no change"),
    ...field("Proof", confirmation && renderProof(confirmation)),
    ...field("Judge", wrap(printableLine(finding.reasoning, 300))),
    ...field("Why", explanation && wrap(printableLine(explanation, 400))),
    ...field("Episode", `mishap show ${episodeId}`),
    ...field("Also", describeAlike(alike)),
  ];
}

/** With `[-removed-]` and `{+added+}` words, as Git marks them. */
export function renderEdit(original: string, edited: string): string {
  const parts = markEdit(original, edited).map(({ value, added, removed }, index, all) => {
    const text = printable(value.replaceAll(/\s+/g, " "));
    if (!added && !removed) return text;
    const gap = added && all[index - 1]?.removed ? " " : "";
    return (gap + text).replace(/\S(.*\S)?/, (changed) =>
      added ? paint(["green", "bold"], `{+${changed}+}`) : paint("red", `[-${changed}-]`),
    );
  });
  return parts.join("").trim();
}

function renderLabel(label: Review): string {
  const note = label.note && `: ${printableLine(label.note, 300)}`;
  return `${printable(label.reviewer)} ${describeDecision(label)}${note}`;
}

function renderProof(confirmation: Confirmation): string {
  return [
    wrap(`of ${describeTestedHarm(confirmation)}`),
    `with the edit  ${shortRate(confirmation.trials)}`,
    `without it     ${shortRate(confirmation.baseline)}`,
    describeSignificance(confirmation),
  ].join("\n");
}
