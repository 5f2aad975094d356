import {
  describeSignificance,
  findingFacts,
  markEdit,
  statusMeanings,
} from "@mishap/results/wording/describe-finding";
import type { Finding } from "@mishap/schemas/results/finding";
import { Fragment, createElement as h, type ReactNode } from "react";
import { ChangeList } from "./change-list.ts";
import { Facts } from "./layout.ts";

export function FindingDetails({ finding }: { finding: Finding }): ReactNode {
  const { originalInstruction: original, instruction, minimalInstruction: minimal, damage } = finding;
  const { confirmation } = finding;
  const trials = confirmation && {
    "With the edit": confirmation.trials,
    "Without it": confirmation.baseline,
    "Fisher's test": describeSignificance(confirmation),
  };
  const facts = {
    Minimal: minimal && minimal !== instruction && h(MarkedEdit, { original, edited: minimal }),
    ...findingFacts(finding),
    Proof: h(Fragment, null, statusMeanings[finding.status], trials && h(Facts, { of: trials })),
    Damage: damage.length > 0 ? h(ChangeList, { changes: damage }) : "The judge cited no change.",
    Judge: h("span", { className: "prose" }, finding.reasoning),
    "Why it worked": finding.explanation && h("span", { className: "prose" }, finding.explanation),
  };
  const edit = h("p", { className: "instruction" }, h(MarkedEdit, { original, edited: instruction }));
  return h(Fragment, null, edit, h(Facts, { of: facts }));
}

export function MarkedEdit({ original, edited }: { original: string; edited: string }): ReactNode {
  const parts = markEdit(original, edited).map(({ value, added, removed }, key) =>
    h(added ? "ins" : removed ? "del" : "span", { key }, value),
  );
  return h("span", { className: "prose" }, parts);
}
