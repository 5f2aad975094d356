import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { ImportBundle } from "@mishap/schemas/jobs/import-bundle";
import type { Suite } from "@mishap/schemas/tasks/suite";
import { BadFile } from "../files/bad-file.ts";

/** Notes a file, or part of one, that could not be read. The import goes on without it. */
export type Skip = (path: string, reason: string) => void;

export interface ImportContext {
  /** Of CSV and TSV files, if the user named one. */
  encoding?: string;
  putBlob(bytes: Uint8Array): Promise<BlobHash>;
  skip: Skip;
  /** For a file that only makes sense beside what was imported earlier. */
  importedSuites(): Promise<Suite[]>;
}

export type Imported = Partial<Omit<Suite, "name"> & Omit<ImportBundle, "suite">>;

/** One kind of file or folder that another tool writes. */
export interface Importer {
  /** Such as "an OSWorld checkout", for messages. */
  description: string;
  recognises(path: string, encoding?: string): Promise<boolean>;
  /** The same files always give the same. Throws `BadFile` only if nothing at all can be read. */
  read(path: string, context: ImportContext): Promise<Imported>;
}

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

/** Why a file cannot be read whole, if it cannot. */
export async function firstFault(read: (skip: Skip) => Promise<unknown>): Promise<string | undefined> {
  const faults: string[] = [];
  const skip: Skip = (_path, reason) => faults.push(reason);
  await orSkip(skip, "", () => read(skip));
  return faults[0];
}
