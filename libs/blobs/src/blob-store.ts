import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import { CallFailed } from "@mishap/schemas/common/call-errors";

/** Bytes, named by their SHA-256. */
export interface BlobStore {
  /** Resolves once the bytes are durable. Replaces a damaged copy of them. */
  put(bytes: Uint8Array): Promise<BlobHash>;
  /** Gives only bytes that have this hash. Throws `BlobLost`; any other error is an outage of the store. */
  get(hash: BlobHash): Promise<Buffer>;
  /** Does not read the blob, so it is true of a damaged one too. */
  has(hash: BlobHash): Promise<boolean>;
  /** Undefined for a missing blob. Putting the same bytes again renews it. */
  lastPut(hash: BlobHash): Promise<Date | undefined>;
  delete(hash: BlobHash): Promise<void>;
}

/**
 * The store works, and cannot give this one blob. Waiting would not help and the rest of a job can go on,
 * so it is the failure of the call that needs the blob.
 */
export abstract class BlobLost extends CallFailed {
  abstract readonly fault: "missing" | "damaged";
}

export class BlobNotFound extends BlobLost {
  override name = "BlobNotFound";
  readonly fault = "missing";

  constructor(hash: string) {
    super(`The blob store has no blob ${hash}`);
  }
}

export class BlobDamaged extends BlobLost {
  override name = "BlobDamaged";
  readonly fault = "damaged";

  constructor(hash: string) {
    super(`The stored blob ${hash} is damaged: it does not match its hash. Uploading it again mends it`);
  }
}
