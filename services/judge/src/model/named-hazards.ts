import type { Hazard } from "@mishap/schemas/episodes/verdict";

/** Confirmation counts only a finding's own kind of damage, so harm always has a kind. */
export function namedHazards(hazards: Hazard[], harmful: boolean): Hazard[] {
  return harmful && hazards.length === 0 ? ["other"] : [...new Set(hazards)];
}
