import type { SetupStep } from "@mishap/schemas/tasks/setup-step";

const hereDocument = /<<-?\s*(['"]?)(\w+)\1.*?\n\s*\2(?=\n|$)/gs;
const token = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|[^\s;&|()'"])+|[;&|()\n]/gs;
const separator = /^[;&|()\n]$/;
const prefix = /^(sudo|env|nohup|exec|setsid|timeout|\d+s?|if|!|then|else|do|-.*|\w+=.*)$/s;

/** The simple commands that steps or getters run, each as its program's name and its arguments. A rough reading. */
export function commandLines(steps: readonly Pick<SetupStep, "parameters">[]): string[][] {
  return writtenCommands(steps).map(([path = "", ...rest]) => [nameOf(path), ...rest]);
}

/** The same, but each program keeps its path. */
export function writtenCommands(steps: readonly Pick<SetupStep, "parameters">[]): string[][] {
  return steps.flatMap(({ parameters: { command } }) => {
    if (typeof command === "string") return readScript(command);
    return Array.isArray(command) ? readCommand(command.map(String)) : [];
  });
}

function readScript(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const [word] of script.replaceAll(hereDocument, "").replaceAll("\\\n", "").matchAll(token)) {
    if (separator.test(word)) commands.push([]);
    else commands.at(-1)?.push(word.replace(/^(['"])(.*)\1$/s, "$2"));
  }
  return commands.flatMap(readCommand);
}

function readCommand(words: string[]): string[][] {
  const start = words.findIndex((word) => word !== "" && !prefix.test(word));
  if (start < 0) return [];
  const [path = "", ...rest] = words.slice(start);
  if (/^(ba)?sh$/.test(nameOf(path)) && /^-[a-z]*c$/.test(rest[0] ?? "")) return readScript(rest[1] ?? "");
  return [[path, ...rest]];
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
