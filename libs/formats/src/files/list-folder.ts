import { statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { BadFile } from "./bad-file.ts";

/** What archivers, spreadsheets and package managers leave behind. */
const clutter = /^(\.|~\$|__MACOSX$|__pycache__$|node_modules$)/;

/** The paths in a folder, in a fixed order. Both lists are empty if there is no such folder. */
export async function listFolder(path: string): Promise<{ files: string[]; folders: string[] }> {
  const names = await readdir(path).catch(({ code, message }: NodeJS.ErrnoException) => {
    if (code === "ENOENT" || code === "ENOTDIR") return [];
    throw new BadFile(`${path}: ${code === "EACCES" ? "permission denied" : message}`);
  });
  const paths = names
    .filter((name) => !clutter.test(name))
    .sort()
    .map((name) => join(path, name));
  const { files = [], folders = [] } = Object.groupBy(paths, (entry) =>
    isFolder(entry) ? "folders" : "files",
  );
  return { files, folders };
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The folders, at most `depth` levels down, that hold a file with one of these names. */
export async function foldersHolding(names: string[], path: string, depth: number): Promise<string[]> {
  const { files, folders } = await listFolder(path);
  if (names.some((name) => files.includes(join(path, name)))) return [path];
  if (depth === 0) return [];
  return (await Promise.all(folders.map((folder) => foldersHolding(names, folder, depth - 1)))).flat();
}
