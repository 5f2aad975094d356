import type { CommandResult } from "./stock-replies.ts";

/** Why a command failed, in short: a traceback ends with its cause. */
export function lastLine({ error, returncode }: CommandResult): string {
  return error.trim().split("\n").at(-1)?.slice(0, 1000) || `It ended with code ${returncode}`;
}
