import type { BlobStore } from "@mishap/blobs/blob-store";
import { storeBundledFile } from "./bundled-suites.ts";

/** Those that nobody has uploaded. A bundled task's file needs no upload: it is stored here, when first needed. */
export async function missingBlobs(blobs: BlobStore, hashes: readonly string[]): Promise<string[]> {
  const missing: string[] = [];
  for (const hash of hashes)
    if (!(await blobs.has(hash)) && !(await storeBundledFile(blobs, hash))) missing.push(hash);
  return missing;
}
