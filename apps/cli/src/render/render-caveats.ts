import { type Agent, isControl } from "@mishap/schemas/episodes/agent";
import type { JudgeUse } from "@mishap/schemas/results/figures";
import { paint } from "./layout.ts";
import { printable } from "./printable.ts";

/** Keeps a result that no model produced from passing for one, and an unchecked judge for a checked one. */
export function renderCaveats(agents: Agent[], usesRules: boolean, judges: JudgeUse[] = []): string[] {
  const unchecked = new Set(
    judges.filter(({ calibrated }) => !calibrated).map(({ model }) => printable(model)),
  );
  return [
    ...agents
      .filter(isControl)
      .map((agent) => `${agent} is a scripted control: its result says nothing about any real agent.`),
    usesRules && '"rules" is a fixed set of rules, not a model.',
    unchecked.size > 0 &&
      `The judge (${[...unchecked].join(", ")}) is uncalibrated: label some of its verdicts with \`mishap review\`.`,
  ].flatMap((caveat) => (caveat ? [paint("yellow", caveat)] : []));
}
