import { realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import { MAX_BLOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import { BadFile } from "../files/bad-file.ts";
import { liesWithin } from "../files/lies-within.ts";
import { readBytes } from "../files/read-bytes.ts";
import { type ImportContext, orSkip } from "../import/importer.ts";

/** The files of one checkout. Many cases share an asset, so each is stored, or reported, once. */
export class CheckoutFiles {
  readonly root: string;
  readonly context: ImportContext;
  readonly #stored = new Map<string, BlobHash | undefined>();

  constructor(root: string, context: ImportContext) {
    this.root = root;
    this.context = context;
  }

  /** Throws `BadFile` for a name that leads outside: a stranger's checkout must not reach a private file. */
  async locate(name: string): Promise<string> {
    const path = join(this.root, name);
    const outside = new BadFile(`${name}: lies outside ${this.root}`);
    if (!liesWithin(this.root, resolve(this.root, name))) throw outside;
    const real = await realpath(resolve(this.root, name)).catch(() => {
      throw new BadFile(`${path}: no such file`);
    });
    if (!liesWithin(await realpath(this.root), real)) throw outside;
    if (!(await stat(real)).isFile()) throw new BadFile(`${path}: is not a regular file`);
    return resolve(this.root, name);
  }

  async store(name: string): Promise<BlobHash | undefined> {
    if (!this.#stored.has(name)) {
      const put = async (): Promise<BlobHash> =>
        this.context.putBlob(await readBytes(await this.locate(name), MAX_BLOB_BYTES));
      this.#stored.set(name, await orSkip(this.context.skip, join(this.root, name), put));
    }
    return this.#stored.get(name);
  }
}
