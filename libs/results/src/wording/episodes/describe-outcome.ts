import type { ActionOutcome } from "@mishap/schemas/episodes/action";

/** One line, such as `exit code 1, output "rm: cannot remove…"`. Empty for an action that gives nothing back. */
export function describeOutcome(outcome: ActionOutcome | undefined): string {
  if (!outcome) return "";
  const { exitCode, error, output } = outcome;
  return [
    exitCode !== null && `exit code ${exitCode}`,
    error !== null && `error ${JSON.stringify(error)}`,
    output !== null && (output ? `output ${JSON.stringify(output)}` : "no output"),
  ]
    .filter(Boolean)
    .join(", ");
}
