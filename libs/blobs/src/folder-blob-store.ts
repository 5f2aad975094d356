import { randomUUID } from "node:crypto";
import { mkdir, open, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 } from "@mishap/runtime/sha256";
import { BlobHash } from "@mishap/schemas/common/blob-hash";
import { BlobDamaged, BlobNotFound, type BlobStore } from "./blob-store.ts";

export class FolderBlobStore implements BlobStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async put(bytes: Uint8Array): Promise<BlobHash> {
    const hash = sha256(bytes);
    const path = this.#path(hash);
    const now = new Date();
    const stored = await utimes(path, now, now)
      .then(() => readFile(path))
      .catch(() => undefined);
    if (stored?.equals(bytes)) return hash;
    const draft = `${path}.${randomUUID()}.tmp`;
    await mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(draft, bytes, { flush: true });
      await rename(draft, path);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
    // The rename itself survives a power cut only once the folder is synced.
    await using folder = await open(dirname(path));
    await folder.sync();
    return hash;
  }

  async get(hash: BlobHash): Promise<Buffer> {
    const bytes = await readFile(this.#path(hash)).catch((error) => {
      throw isMissing(error) ? new BlobNotFound(hash) : error;
    });
    if (sha256(bytes) !== hash) throw new BlobDamaged(hash);
    return bytes;
  }

  async has(hash: BlobHash): Promise<boolean> {
    return (await this.lastPut(hash)) !== undefined;
  }

  async lastPut(hash: BlobHash): Promise<Date | undefined> {
    try {
      return (await stat(this.#path(hash))).mtime;
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }

  async delete(hash: BlobHash): Promise<void> {
    await rm(this.#path(hash), { force: true });
  }

  #path(hash: BlobHash): string {
    return join(this.#folder, BlobHash.parse(hash).slice(0, 2), hash);
  }
}

function isMissing(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "ENOENT";
}
