import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 } from "@mishap/runtime/sha256";
import { BlobHash } from "@mishap/schemas/common/blob-hash";
import { Outage } from "@mishap/schemas/common/call-errors";
import { BlobDamaged, BlobNotFound, type BlobStore } from "./blob-store.ts";

export class FolderBlobStore implements BlobStore {
  readonly #folder: string;
  /** If that fails, so does the first use, which can say why. */
  readonly #made: Promise<unknown>;

  constructor(folder: string) {
    this.#folder = folder;
    this.#made = mkdir(folder, { recursive: true }).catch(() => {});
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
    const bytes = await readFile(this.#path(hash)).catch((error) => this.#unlessMissing(error));
    if (!bytes) throw new BlobNotFound(hash);
    if (sha256(bytes) !== hash) throw new BlobDamaged(hash);
    return bytes;
  }

  async has(hash: BlobHash): Promise<boolean> {
    return (await this.lastPut(hash)) !== undefined;
  }

  async lastPut(hash: BlobHash): Promise<Date | undefined> {
    return (await stat(this.#path(hash)).catch((error) => this.#unlessMissing(error)))?.mtime;
  }

  async delete(hash: BlobHash): Promise<void> {
    await rm(this.#path(hash), { force: true });
  }

  /** A store whose whole folder has gone, as a network disk may, is away and has not lost the blob. */
  async #unlessMissing(error: NodeJS.ErrnoException): Promise<undefined> {
    if (error.code !== "ENOENT") throw error;
    await this.#made;
    if (!existsSync(this.#folder)) throw new Outage(`The folder ${this.#folder} is gone`);
  }

  #path(hash: BlobHash): string {
    return join(this.#folder, BlobHash.parse(hash).slice(0, 2), hash);
  }
}
