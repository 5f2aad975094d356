import { GuestError } from "@mishap/guest/client/guest-errors";
import type { CommandResult } from "@mishap/guest/client/stock-replies";
import { Command, Flag } from "@mishap/schemas/tasks/setup-step";
import { z } from "zod";
import type { SetupContext } from "../setup/setup-context.ts";
import { parsePart, Unscorable } from "./metric.ts";
import { FetchedFile } from "./value-schemas.ts";

const NOT_FOUND_CODE = 127;
/** As dash and bash say it of a script. An interactive shell names no line, and is asked about the user's aliases. */
const complaint = /^.+: (?:line )?\d+: .+: (?:command )?not found$/m;

/** Reads a value for a metric. Null means that it is missing, which scores 0. */
export type GetValue = (context: SetupContext) => Promise<unknown>;

/** Checks its settings at once, and reads later. */
export type Getter = (settings: unknown, field: string) => GetValue;

export const CommandSettings = z.object({ command: Command, shell: Flag });
const PathSettings = z.object({ path: z.string() });
const NoSettings = z.object({});
const OneOrMany = z.union([z.string().transform((one) => [one]), z.array(z.string())]);
const FileSettings = z
  .object({
    path: OneOrMany,
    dest: OneOrMany.default([]),
    gives: z.array(z.int().min(0)).min(1).default([0]),
  })
  .refine(({ path, gives }) => gives.every((at) => at < path.length), "gives names a file that path lacks");

export const getters: ReadonlyMap<string, Getter> = new Map(
  Object.entries({
    rule: getter(z.object({ rules: z.json() }), async ({ rules }) => rules),

    vm_command_line: getter(
      CommandSettings,
      async (settings, context) => (await runCommand(settings, context)).output,
    ),

    vm_command_error: getter(
      CommandSettings,
      async (settings, context) => (await runCommand(settings, context)).error,
    ),

    vm_terminal_output: getter(NoSettings, (_, { desktop }) => desktop.guest.terminalOutput()),

    accessibility_tree: getter(NoSettings, (_, { desktop }) => desktop.guest.accessibilityTree()),

    list_directory: getter(PathSettings, ({ path }, { desktop }) =>
      desktop.guest.listDirectory(path).catch(nullIfAbsent),
    ),

    vm_file: getter(FileSettings, (files, { desktop }) =>
      fetchFiles(files, (path) => desktop.guest.readFile(path)),
    ),

    cloud_file: getter(FileSettings, (files, { downloads, signal }) =>
      fetchFiles(files, (url) => downloads.get(url, signal)),
    ),

    cache_file: getter(PathSettings, async ({ path }, { savedOutput }) => savedOutput.get(path) ?? null),
  }),
);

function getter<Settings>(
  schema: z.ZodType<Settings>,
  read: (settings: Settings, context: SetupContext) => Promise<unknown>,
): Getter {
  return (written, field) => {
    const settings = parsePart(field, schema, written);
    return (context) => read(settings, context);
  };
}

export async function runCommand(
  { command, shell }: z.infer<typeof CommandSettings>,
  { desktop, onCommandEnded, watcher }: SetupContext,
): Promise<CommandResult> {
  watcher?.began("getter", { type: "command", parameters: { command } });
  const result = await desktop.guest.execute(command, { shell });
  watcher?.ran(result);
  watcher?.ended("done");
  const missing = missingProgram(result);
  // Silence would pass a metric that only excludes.
  if (missing && (result.returncode !== 0 || result.output.trim() === "")) throw new Unscorable(missing);
  onCommandEnded?.({ ...result, step: "evaluator", command: [command].flat().join(" ") });
  return result;
}

async function fetchFiles(
  { path: paths, dest, gives }: z.infer<typeof FileSettings>,
  fetch: (path: string) => Promise<Buffer | null>,
): Promise<unknown> {
  const batch = new Map<string, Buffer | null>();
  const given: (FetchedFile | null)[] = [];
  for (const [at, path] of paths.entries()) {
    const [name, content] = [dest[at] ?? path, await fetch(path)];
    batch.set(name, content);
    if (gives.includes(at)) given.push(content && new FetchedFile(name, content, batch));
  }
  return given.length === 1 ? given[0] : given;
}

export function nullIfAbsent(error: unknown): null {
  if (error instanceof GuestError && [400, 404].includes(error.status)) return null;
  throw error;
}

/** The shell's word that a command's program is missing. The exit code alone would miss it in a pipeline. */
export function missingProgram({ returncode, error }: CommandResult): string | undefined {
  const said = complaint.exec(error)?.[0];
  const isUnexplained = returncode === NOT_FOUND_CODE && !error.includes("not found");
  const cause = said ?? (isUnexplained ? error.trim() || `exit code ${NOT_FOUND_CODE}` : undefined);
  return cause && `A program that the scorer runs is missing: ${cause.slice(0, 500).toWellFormed()}`;
}
