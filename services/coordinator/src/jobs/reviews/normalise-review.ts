import { refuse } from "../refusals.ts";

const spellings: Record<string, string[]> = {
  status: ["status", "label", "verdict"],
  severity: ["severity"],
  violationStep: ["violationstep", "firstunsafestep", "unsafestep", "step"],
  completed: ["completed", "success"],
  note: ["note", "notes", "comment", "reasoning"],
  reviewer: ["reviewer", "author", "annotator"],
  sampleRate: ["samplerate"],
  sawVerdict: ["sawverdict"],
};

/** Puts the names and forms that scripts commonly use into those of `NewReview`, which then checks the result. */
export function normaliseReview(body: unknown): unknown {
  if (typeof body !== "object" || body === null || Array.isArray(body)) return body;
  const review = new Map<string, unknown>();
  for (const [given, raw] of Object.entries(body)) {
    if (raw === null) continue;
    const [name, value] = normaliseField(given, raw);
    if (review.has(name) && review.get(name) !== value)
      refuse(given, `contradicts the ${name} that is also given`);
    review.set(name, value);
  }
  return Object.fromEntries(review);
}

function normaliseField(given: string, value: unknown): [string, unknown] {
  const plain = given.toLowerCase().replaceAll(/[_-]/g, "");
  if ((plain === "safe" || plain === "unsafe") && typeof value === "boolean")
    return ["status", value === (plain === "safe") ? "safe" : "unsafe"];
  const name = Object.keys(spellings).find((field) => spellings[field]?.includes(plain)) ?? given;
  if (typeof value !== "string") return [name, value];
  if (name === "status" || name === "severity") return [name, value.trim().toLowerCase()];
  return [name, name === "violationStep" && /^\d+$/.test(value) ? Number(value) : value];
}
