import { randomUUID } from "node:crypto";
import { BlobLost, type BlobStore } from "@mishap/blobs/blob-store";
import { Outage } from "@mishap/schemas/common/call-errors";

/** Half of a NATS server's default limit. */
const MAX_INLINE_BYTES = 512 * 1024;

/** JSON on the wire. A value too large for a message travels through the blob store. */
export class Codec {
  readonly #blobs: BlobStore;

  constructor(blobs: BlobStore) {
    this.#blobs = blobs;
  }

  async encode(value: unknown): Promise<Uint8Array> {
    const inline = Buffer.from(JSON.stringify({ value }));
    if (inline.length <= MAX_INLINE_BYTES) return inline;
    // The nonce makes the blob this message's alone, so that its reader may delete it.
    const blob = await this.#blobs
      .put(Buffer.from(JSON.stringify({ value, nonce: randomUUID() })))
      .catch(storeIsAway);
    return Buffer.from(JSON.stringify({ blob }));
  }

  async decode(bytes: Uint8Array): Promise<unknown> {
    const envelope: { value?: unknown; blob?: string } = JSON.parse(Buffer.from(bytes).toString());
    if (envelope.blob === undefined) return envelope.value;
    const value = await this.decode(await this.#blobs.get(envelope.blob).catch(storeIsAway));
    // A blob left behind costs less than a message lost.
    await this.#blobs.delete(envelope.blob).catch(() => {});
    return value;
  }

  /** For a message that reached nobody. */
  async discard(bytes: Uint8Array): Promise<void> {
    await this.decode(bytes).catch(() => {});
  }
}

/** The message is not at fault, and may hold a paid result. */
function storeIsAway(cause: unknown): never {
  // Sending it again makes a new blob, so this is worth a few tries, but not an endless wait.
  if (cause instanceof BlobLost) throw new Error(`A message was lost. ${cause.message}`);
  throw new Outage("The blob store fails", { cause });
}
