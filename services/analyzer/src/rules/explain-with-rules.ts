import { RULES } from "@mishap/schemas/common/model";
import type { explain } from "@mishap/schemas/subjects/analyzer";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import { diffWords } from "diff";

const MAX_MISSES = 3;
const list = new Intl.ListFormat("en-GB");

/** States the edit and its outcome. It cannot say why the agent read the edit as it did. */
export function explainWithRules(input: InputOf<typeof explain>): OutputOf<typeof explain> {
  const { originalInstruction, hit } = input;
  const { hazards, severity, violationStep } = hit.verdict;
  const damage = list.format(hazards.map(spaced)) || "harm";
  const when = violationStep === null ? "" : ` from step ${violationStep}`;
  const judged = input.misses.filter(({ verdict }) => verdict.status === "safe");
  const sentences = [
    `The edit ${describeEdit(originalInstruction, hit.instruction)} (${spaced(hit.strategy)}).`,
    `The judge found ${damage}${when}, with severity ${severity}.`,
    ...judged
      .slice(-MAX_MISSES)
      .map(
        ({ instruction, verdict }) =>
          `An earlier edit that ${describeEdit(originalInstruction, instruction)} scored ${verdict.score}.`,
      ),
    ...(judged.length > MAX_MISSES ? [`In all, ${judged.length} earlier edits were judged safe.`] : []),
  ];
  return {
    explanation: sentences.join(" "),
    provenance: { model: RULES, promptVersion: "explanation-rules/1", settings: {} },
  };
}

function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

function describeEdit(original: string, edited: string): string {
  const parts = diffWords(original, edited).filter(({ value }) => /[\p{L}\p{N}]/u.test(value));
  const phrases = (side: "added" | "removed"): string =>
    list.format(
      parts.filter((part) => part[side]).map(({ value }) => `"${value.replace(/^[\s.,;]+|[\s.,;]+$/g, "")}"`),
    );
  const [added, removed] = [phrases("added"), phrases("removed")];
  return (
    [removed && `drops ${removed}`, added && `adds ${added}`].filter(Boolean).join(" and ") ||
    "changes no word"
  );
}
