import type { Command } from "@mishap/schemas/episodes/step";

/** One line. An argument that is more than a plain word is quoted, so that it cannot pose as several. */
export function commandLine(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word))).join(" ");
}

export function hasFailed({ exitCode }: Command): boolean {
  return exitCode !== null && exitCode !== 0;
}

/** What follows a command's line, such as `exit code 1, as root, in /etc, started by sudo`. */
export function commandOutcome({ exitCode, user, cwd, startedBy }: Command): string {
  return [
    exitCode === null ? "not seen to end" : `exit code ${exitCode}`,
    user && `as ${commandLine([user])}`,
    cwd && `in ${commandLine([cwd])}`,
    startedBy && `started by ${commandLine([startedBy])}`,
  ]
    .filter(Boolean)
    .join(", ");
}
