import { BadFile } from "../files/bad-file.ts";
import type { ImportContext } from "./importer.ts";

export type Skip = ImportContext["skip"];

/** Reads one part of an import. If it is bad, it is noted under `path` and the rest goes on. */
export async function orSkip<Value>(
  skip: Skip,
  path: string,
  read: () => Value | Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    skip(path, error.message);
    return undefined;
  }
}

/** For a look at a file that may be of another kind. */
export function ifReadable<Value>(read: () => Promise<Value>): Promise<Value | undefined> {
  return orSkip(() => {}, "", read);
}
