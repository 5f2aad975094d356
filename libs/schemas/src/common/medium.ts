import { z } from "zod";

/** What a prompt's wording takes the agent to work through. */
export const Medium = z.enum(["screen", "shell"]);
export type Medium = z.infer<typeof Medium>;

const SHELL = "+shell";

/** A prompt's two wordings share a number, so a change to either changes the version of both. */
export function versionFor(medium: Medium, version: string): string {
  return medium === "shell" ? version + SHELL : version;
}

export function withoutMedium(version: string): string {
  return version.replace(SHELL, "");
}
