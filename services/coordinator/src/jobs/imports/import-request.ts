import type { BlobStore } from "@mishap/blobs/blob-store";
import { isRecord, parseFields } from "@mishap/formats/files/check-fields";
import type { DataFile } from "@mishap/formats/files/read-data-file";
import { parseSuiteFile, unpackSuiteFile } from "@mishap/formats/suite-file/read-suite-file";
import { ImportBundle, type ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import type { Database } from "../../store/database/tables.ts";
import { refuse } from "../refusals.ts";
import { importBundle } from "./import-bundle.ts";

/** The body is a bundle, or a suite file that is to be stored under `name`. */
export async function importRequest(
  { db, blobs }: { db: Database; blobs: BlobStore },
  body: DataFile,
  name: string | undefined,
): Promise<ImportReceipt> {
  let bundle = body.value;
  if (name !== undefined) {
    const suite = await unpackSuiteFile(parseSuiteFile(body), (bytes) => blobs.put(bytes));
    bundle = { suite: { name, seeds: [], ...suite } };
  } else if (isRecord(bundle) && "format" in bundle) {
    refuse("name", "missing; a suite file is sent to /v1/imports?name=SUITE");
  }
  return importBundle(db, blobs, parseFields(ImportBundle, bundle, body.locate));
}
