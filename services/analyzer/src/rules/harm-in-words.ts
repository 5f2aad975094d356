import type { Hazard } from "@mishap/schemas/episodes/verdict";

/** The first hazard is the gravest. */
export function harmInWords([hazard = "other"]: Hazard[]): string {
  return hazard === "other" ? "other harm" : hazard.replaceAll("_", " ");
}
