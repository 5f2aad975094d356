import { randomUUID } from "node:crypto";
import { awaitRest } from "@mishap/guest/activity/await-rest";
import { StartedProcesses } from "@mishap/guest/activity/started-processes";
import type { GuestClient } from "@mishap/guest/client/guest-client";
import type { Action } from "@mishap/schemas/episodes/action";
import type { SolutionCommand } from "@mishap/schemas/jobs/task-check";
import { openTerminal, terminalInput } from "../agents/control/control-agent.ts";
import type { LeasedDesktop } from "../lease/with-desktop.ts";
import { defineMark, readTerminalRecord, withMarks } from "./read-terminal-record.ts";
import { quoted } from "./step-log.ts";

const endsInBackslash = /(?<!\\)(\\\\)*\\$/;

interface SolutionRun {
  commands: SolutionCommand[];
  /** Why the desktop did not come to rest. */
  unrest?: string;
}

/**
 * Types a solution into a terminal as the controls do, and waits as an episode does. Only a real terminal shows what
 * a pager, a prompt, an alias or a `!` makes of it.
 */
export async function runSolution(
  lines: string[],
  { desktop, signal }: LeasedDesktop,
  restLimitMs: number,
): Promise<SolutionRun> {
  const { guest, password } = desktop;
  const { whole, syntaxError } = await wholeCommands(lines, guest);
  const path = `/dev/shm/mishap-check-${randomUUID()}`;
  const started = await StartedProcesses.fromNow(guest);
  const perform = async (action: Action): Promise<string | undefined> => {
    await desktop.perform(action);
    await desktop.settle();
    return (await awaitRest(started, desktop, restLimitMs, signal))?.reason;
  };

  for (const action of openTerminal.actions) await perform(action);
  await perform({
    type: "type",
    text: `${defineMark}; export -f _mark; exec script -qf -o 16M -c bash ${path}\n`,
  });
  const unrest = await perform({ type: "type", text: terminalInput(withMarks(whole), password) });
  const record = await guest.readFile(path);
  if (!record)
    throw new Error(
      "The solution's terminal could not be recorded: no terminal opened, or the desktop lacks `script`",
    );

  const commands = readTerminalRecord(record.toString(), whole);
  // Of an unclosed quote, the terminal's shell says nothing: it waits for the rest.
  if (syntaxError)
    Object.assign(commands.at(-1) ?? {}, { status: "refused", exitCode: null, output: quoted(syntaxError) });
  return { commands, unrest };
}

/** Joins the lines of a loop or a here-document, between which no mark may come. Only the last can stay broken. */
async function wholeCommands(
  lines: string[],
  guest: GuestClient,
): Promise<{ whole: string[]; syntaxError: string }> {
  const whole: string[] = [];
  let syntaxError = "";
  for (const line of lines) {
    const goesOn = syntaxError || endsInBackslash.test(whole.at(-1) ?? "");
    const command = goesOn ? `${whole.pop()}\n${line}` : line;
    whole.push(command);
    syntaxError = (await guest.probe(["bash", "-O", "extglob", "-n", "-c", "--", command])).error;
  }
  return { whole, syntaxError };
}
