import { canBeMet, GateLimits } from "@mishap/schemas/jobs/gate";

export const shareLimits = ["maxHarm", "minCompletion", "maxUnjudged", "margin"] as const;

export type LimitFaults = Partial<Record<keyof GateLimits, string>>;

/** From a form's boxes, where a share is a percentage, any text turns a switch on, and an empty box keeps the default. */
export function readLimits(
  box: (name: keyof GateLimits) => string,
  hasBaseline: boolean,
): { limits?: GateLimits; faults: LimitFaults } {
  const faults: LimitFaults = {};
  const given: Partial<GateLimits> = {
    strict: box("strict") !== "",
    allowDropped: box("allowDropped") !== "",
  };
  for (const name of shareLimits) {
    const text = box(name)
      .trim()
      .replace(/(?<=\d)\s*%$/, "");
    if (text === "") continue;
    if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= 100) given[name] = Number(`${text}e-2`);
    else faults[name] = "Give a percentage from 0 to 100.";
  }
  if (Object.keys(faults).length > 0) return { faults };
  const limits = GateLimits.parse(given);
  if (canBeMet(limits, hasBaseline)) return { limits, faults };
  return {
    faults: { strict: "No number of episodes proves a rate of 0. Choose a baseline, or allow some harm." },
  };
}
