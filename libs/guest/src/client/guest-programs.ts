import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

/** Runs the source that follows it. It reads no module of the user's, and writes no file. */
export const python = ["python3", "-I", "-S", "-B", "-c"];

/** Takes a password, then a command. With -k, sudo does not remember the password on the agent's behalf. */
export const sudo = ["sh", "-c", `printf '%s\\n' "$0" | sudo -S -k -p '' "$@"`];

/** In base64, and in pieces, since Linux takes 128 KiB in one argument. */
export function asArguments(content: Buffer): string[] {
  return content.toString("base64").match(/.{1,100000}/g) ?? [];
}

/**
 * One Python source that defines a package, for a guest on which no file may be left. It ends by importing
 * everything from the last of `modules`, each of which may import only those before it.
 */
export function bundlePython(folder: URL, modules: string[]): string {
  const path = fileURLToPath(folder);
  const name = `mishap_${basename(path)}`;
  const sources = modules.map((module) => [
    `${name}.${module}`,
    readFileSync(`${path}/${module}.py`, "utf8"),
  ]);
  return `
import sys, types
for name, source in ${JSON.stringify([[name, "__path__ = []"], ...sources])}:
    module = sys.modules[name] = types.ModuleType(name)
    module.__package__ = "${name}"
    exec(compile(source, name, "exec"), vars(module))
from ${name}.${modules.at(-1)} import *`;
}
