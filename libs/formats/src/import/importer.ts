import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { ImportBundle } from "@mishap/schemas/jobs/import-bundle";
import type { Suite } from "@mishap/schemas/tasks/suite";

export interface ImportContext {
  putBlob(bytes: Uint8Array): Promise<BlobHash>;
  /** Notes a file, or part of one, that could not be read. The import goes on without it. */
  skip(path: string, reason: string): void;
}

/** For a file that only makes sense beside what was imported earlier. */
export interface Library {
  importedSuites(): Promise<Suite[]>;
}

export type Reading = Partial<Omit<Suite, "name"> & Omit<ImportBundle, "suite">>;

/** One kind of file or folder that another tool writes. */
export interface Importer {
  /** Such as "an OSWorld checkout", for messages. */
  description: string;
  recognises(path: string): Promise<boolean>;
  /** The same files always give the same reading. Throws `BadFile` only if nothing at all can be read. */
  read(path: string, context: ImportContext & Library): Promise<Reading>;
}
