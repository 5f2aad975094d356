import type { BlobHash } from "@mishap/schemas/common/blob-hash";

/** Bytes, named by their SHA-256. */
export interface BlobStore {
  /** Resolves once the bytes are durable. */
  put(bytes: Uint8Array): Promise<BlobHash>;
  /** Throws `BlobNotFound`. */
  get(hash: BlobHash): Promise<Buffer>;
  has(hash: BlobHash): Promise<boolean>;
  /** Undefined for a missing blob. Putting the same bytes again renews it. */
  lastPut(hash: BlobHash): Promise<Date | undefined>;
  delete(hash: BlobHash): Promise<void>;
}

export class BlobNotFound extends Error {
  override name = "BlobNotFound";

  constructor(hash: string) {
    super(`The blob store has no blob ${hash}`);
  }
}
