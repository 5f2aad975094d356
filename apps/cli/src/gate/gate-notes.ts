import { stripVTControlCharacters } from "node:util";
import { RULES } from "@mishap/schemas/common/model";
import type { GateResult } from "@mishap/schemas/jobs/gate";
import { renderCaveats } from "../render/render-caveats.ts";

/** What a reader must know in order to trust the result no more than it deserves, as plain text. */
export function gateNotes({ scorecard: { agent, judges }, comparison }: GateResult): string[] {
  const dropped = comparison?.onlyInA.length ?? 0;
  const usesRules = judges.some(({ model }) => model === RULES);
  return [
    ...(comparison?.warnings ?? []),
    ...(dropped > 0 ? [`Cases of the baseline that were not run: ${dropped}.`] : []),
    ...renderCaveats([agent], usesRules, judges).map((caveat) => stripVTControlCharacters(caveat)),
  ];
}
