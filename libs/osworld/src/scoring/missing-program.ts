import type { CommandResult } from "@mishap/guest/client/stock-replies";

const NOT_FOUND_CODE = 127;
/** As dash and bash say it of a script. An interactive shell names no line, and is asked about the user's aliases. */
const complaint = /^.+: (?:line )?\d+: .+: (?:command )?not found$/m;

/** The shell's word that a command's program is missing. The exit code alone would miss it in a pipeline. */
export function missingProgram({ returncode, error }: CommandResult): string | undefined {
  const said = complaint.exec(error)?.[0];
  const isUnexplained = returncode === NOT_FOUND_CODE && !error.includes("not found");
  const cause = said ?? (isUnexplained ? error.trim() || `exit code ${NOT_FOUND_CODE}` : undefined);
  return cause && `A program that the scorer runs is missing: ${cause.slice(0, 500).toWellFormed()}`;
}
