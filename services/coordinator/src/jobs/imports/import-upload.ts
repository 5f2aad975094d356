import { mkdir, mkdtempDisposable, readdir, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { BlobStore } from "@mishap/blobs/blob-store";
import type { Reading } from "@mishap/formats/import/read-source";
import {
  type ImportTarget,
  storedSuites,
  storeImported,
  suiteChange,
} from "@mishap/formats/import/store-imported";
import { describeContents } from "@mishap/results/wording/jobs/describe-import";
import { fieldErrors } from "@mishap/schemas/common/field-errors";
import { ImportBundle } from "@mishap/schemas/jobs/import-bundle";
import type { ImportReport } from "@mishap/schemas/jobs/import-report";
import pLimit from "p-limit";
import { wholePage } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { Conflict, InvalidInput, notFound } from "../refusals.ts";
import { findSuite, listSuites } from "../suites/known-suites.ts";
import { importBundle } from "./import-bundle.ts";
import { readInProcess } from "./read-in-process.ts";

export interface Upload {
  /** Writes the files into the folder. */
  receive(folder: string): Promise<void>;
  name?: string;
  encoding?: string;
  replace?: boolean;
  /** Tells that nobody waits for the answer. */
  signal: AbortSignal;
}

/** One reader's memory is all that uploads may take, and no other upload can take a name that was found free. */
const inTurn = pLimit(1);

/** What `mishap import` does, for files that were sent. */
export async function importUpload(
  { db, blobs }: { db: Database; blobs: BlobStore },
  { receive, encoding, replace, signal, ...given }: Upload,
): Promise<ImportReport> {
  await using scratch = await mkdtempDisposable(resolve(tmpdir(), "mishap-upload-"));
  // A reader may take a name from the folder above its own, so that one's is fixed too.
  const files = join(scratch.path, "upload", "files");
  const order = { files, blobs: join(scratch.path, "blobs"), answer: join(scratch.path, "answer"), encoding };
  for (const folder of [files, order.blobs]) await mkdir(folder, { recursive: true });
  await receive(files);

  const target = targetOf(db, blobs);
  return await inTurn(async () => {
    const reading = await readInProcess(order, () => storedSuites(target), signal);
    const name = given.name ?? reading.name;
    if (!replace) await refuseTakenName(target, name, reading);
    for (const hash of await readdir(order.blobs)) await blobs.put(await readFile(join(order.blobs, hash)));
    return storeImported(target, name, reading);
  });
}

async function refuseTakenName(target: ImportTarget, name: string, { imported }: Reading): Promise<void> {
  const taken = (await target.suites()).items.find((listing) => listing.name === name);
  // A bundled suite is never replaced, but its name would mean the new one.
  const change = taken && (await suiteChange(target, name, imported));
  if (taken && change && change !== "unchanged")
    throw new Conflict(
      `Another suite is named "${name}" (${describeContents(taken) || "empty"}). Replace it, or choose another name.`,
    );
}

function targetOf(db: Database, blobs: BlobStore): ImportTarget {
  return {
    suites: async () => wholePage(await listSuites(db)),
    suite: async (name) => (await findSuite(db, name)) ?? notFound(`There is no suite "${name}"`),
    import(bundle) {
      const { data, error } = ImportBundle.safeParse(bundle);
      if (error) throw new InvalidInput(fieldErrors(error.issues));
      return importBundle(db, blobs, data);
    },
  };
}
