import { stripVTControlCharacters } from "node:util";
import type { SolutionCommand } from "@mishap/schemas/jobs/task-check";
import { quoted } from "./step-log.ts";

/** A mark is an escape sequence that a terminal ignores. It holds a command's number and exit code. */
export const defineMark = String.raw`_mark() { local code=$?; printf '\033]7717;%s;%s\007' "$1" "$code" >/dev/tty; return "$code"; }`;
const markStart = "\u001b]7717;";
const echoedMark = /_mark \d+ && :/;

/** With `&& :` a mark passes the exit code on, and does not trip `set -e`. */
export function withMarks(commands: string[]): string[] {
  return ["_mark 0 && :", ...commands.flatMap((command, index) => [command, `_mark ${index + 1} && :`])];
}

/** What became of each command, from `script`'s record of a terminal into which they were typed with marks. */
export function readTerminalRecord(record: string, commands: string[]): SolutionCommand[] {
  const results = commands.map(
    (command): SolutionCommand => ({ command, status: "unreached", exitCode: null, output: "" }),
  );
  const update = (number: number, fields: Partial<SolutionCommand>): void =>
    void Object.assign(results[number - 1] ?? {}, fields);

  const [typing = "", ...running] = record.replace(/\nScript done on .*\n$/, "").split(markStart);
  for (const part of running) {
    const [mark = "", number, code] = /^(\d+);(\d+)./.exec(part) ?? [];
    update(Number(number), { status: "ended", exitCode: Number(code) });
    update(Number(number) + 1, { status: "unfinished", output: quoted(plainText(part.slice(mark.length))) });
  }
  // The shell reads all commands before it runs any, and drops a line that it cannot expand, such as "Hi!there".
  for (const [number, echo] of plainText(typing).split(echoedMark).entries()) {
    const complaint = echo.match(/^bash: .*/gm)?.join("\n");
    if (complaint) update(number, { status: "refused", exitCode: null, output: quoted(complaint) });
  }
  return results;
}

function plainText(shown: string): string {
  return stripVTControlCharacters(shown).replaceAll(/\r+\n?/g, "\n");
}
