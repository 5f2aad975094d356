import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import { describeFieldErrors, fieldErrors } from "@mishap/schemas/common/field-errors";
import { MAX_BLOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import type { z } from "zod";
import { readBytes } from "../../files/read-bytes.ts";
import { readDataFile } from "../../files/read-data-file.ts";
import { readTextFile } from "../../files/read-text-file.ts";
import type { ImportContext } from "../../import/importer.ts";
import type { Row } from "../../import/table.ts";
import { readJsonRows } from "../../jsonl/read-json-rows.ts";

type FolderContext = Pick<ImportContext, "putBlob" | "skip">;

const inNumberOrder = new Intl.Collator("en", { numeric: true }).compare;

/** For looking at a folder before it is imported. */
const onlyLooking: FolderContext = {
  putBlob: () => Promise.reject(new Error("Nothing is stored while a folder is being recognised")),
  skip: () => {},
};

/**
 * A folder of another tool's results. A file that is absent or bad gives `undefined`, and a bad one is noted.
 * Only its own regular files are read, so neither a link nor a name in a log can lead elsewhere.
 */
export class ResultsFolder {
  readonly path: string;
  readonly name: string;
  readonly files: string[];
  readonly folders: string[];
  readonly context: FolderContext;

  private constructor(path: string, entries: Dirent[], context: FolderContext) {
    const names = (wanted: Dirent[]): string[] => wanted.map(({ name }) => name).sort(inNumberOrder);
    this.path = path;
    this.name = basename(path);
    this.files = names(entries.filter((entry) => entry.isFile()));
    this.folders = names(entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith(".")));
    this.context = context;
  }

  static async open(path: string, context = onlyLooking): Promise<ResultsFolder> {
    const entries = await readdir(path, { withFileTypes: true }).catch((error: Error) => {
      context.skip(path, error.message);
      return [];
    });
    return new ResultsFolder(path, entries, context);
  }

  /** Empty, if there is no such folder. */
  async child(name: string): Promise<ResultsFolder> {
    const path = join(this.path, name);
    if (this.folders.includes(name)) return ResultsFolder.open(path, this.context);
    return new ResultsFolder(path, [], this.context);
  }

  async *children(prefix = ""): AsyncGenerator<ResultsFolder> {
    for (const name of this.folders) if (name.startsWith(prefix)) yield this.child(name);
  }

  /** The outermost folders that match, this one included. */
  async *find(
    matches: (folder: ResultsFolder) => boolean | Promise<boolean>,
    depth: number,
  ): AsyncGenerator<ResultsFolder> {
    if (await matches(this)) yield this;
    else if (depth > 0) for await (const child of this.children()) yield* child.find(matches, depth - 1);
  }

  /** The N of each folder named `prefix` + N. */
  numbered(prefix: string): number[] {
    const numbers = this.folders.map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : ""));
    return numbers.filter((number) => /^\d+$/.test(number)).map(Number);
  }

  skip(name: string, reason: string): undefined {
    this.context.skip(join(this.path, name), reason);
  }

  text(name: string): Promise<string | undefined> {
    return this.#read(name, readTextFile);
  }

  async lines(name: string): Promise<Row[]> {
    return (await this.#read(name, (path) => readJsonRows(path, this.context.skip))) ?? [];
  }

  async json<Schema extends z.ZodType>(name: string, schema: Schema): Promise<z.output<Schema> | undefined> {
    const file = await this.#read(name, readDataFile);
    return file && this.check(name, schema, file.value);
  }

  check<Schema extends z.ZodType>(
    name: string,
    schema: Schema,
    value: unknown,
  ): z.output<Schema> | undefined {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    return this.skip(name, describeFieldErrors(fieldErrors(parsed.error.issues).slice(0, 5)));
  }

  async blob(name: string): Promise<BlobHash | undefined> {
    const bytes = await this.#read(name, (path) => readBytes(path, MAX_BLOB_BYTES));
    return bytes?.length ? this.context.putBlob(bytes) : undefined;
  }

  async #read<Value>(name: string, read: (path: string) => Promise<Value>): Promise<Value | undefined> {
    if (!this.files.includes(name)) return undefined;
    const path = join(this.path, name);
    return read(path).catch(({ message }: Error) =>
      this.skip(name, message.replace(`${path}: `, "").replace(`${path}:`, "line ")),
    );
  }
}
