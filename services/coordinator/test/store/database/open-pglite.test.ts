import { createHash } from "node:crypto";
import { cp, mkdir, readdir, readFile, rename, rm, stat, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage } from "@mishap/runtime/error-message";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { openPglite } from "../../../src/store/database/open-pglite.ts";

const scratch = await temporaryFolder();
const folder = join(scratch.path, "database");
const original = join(scratch.path, "original");
const at = (path: string): string => join(folder, path);
const remove = (path: string): Promise<void> => rm(at(path), { recursive: true });
const open = (where = folder): ReturnType<typeof openPglite> =>
  openPglite(where, join(scratch.path, "cache"));

beforeAll(async () => {
  const { db, close } = await open(original);
  await db.insertInto("downloads").values({ url_hash: "kept", blob: "b" }).execute();
  await close();
}, 120_000);
beforeEach(() => rm(folder, { recursive: true, force: true }));
afterAll(() => scratch[Symbol.asyncDispose]());

async function storedRows(): Promise<string[]> {
  const { db, close } = await open();
  const rows = await db.selectFrom("downloads").select("url_hash").execute().finally(close);
  return rows.map(({ url_hash }) => url_hash);
}

async function contents(): Promise<Record<string, string>> {
  const hashes: Record<string, string> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const bytes = entry.isFile() ? await readFile(path) : "not a file";
    hashes[path] = createHash("sha256").update(bytes).digest("hex");
  }
  return hashes;
}

async function overwrite(path: string): Promise<void> {
  await writeFile(at(path), Buffer.alloc((await stat(at(path))).size, "junk"));
}

async function overwriteLog(): Promise<void> {
  for (const name of await readdir(at("pglite/pg_wal")))
    if (name.startsWith("0")) await overwrite(`pglite/pg_wal/${name}`);
}

const allLost = "has lost PG_VERSION, global/pg_control, base.";

test.for<[string, () => Promise<unknown>, string]>([
  ["has lost PG_VERSION", () => remove("pglite/PG_VERSION"), "has lost PG_VERSION."],
  [
    "has lost PG_VERSION, and only ever ran under 0.1.0",
    () => remove("created").then(() => remove("pglite/PG_VERSION")),
    "has lost PG_VERSION.",
  ],
  ["has lost its control file", () => remove("pglite/global/pg_control"), "has lost global/pg_control."],
  ["has lost its tables", () => remove("pglite/base"), "has lost base."],
  ["has lost its log", () => remove("pglite/pg_wal"), 'WAL directory "pg_wal" does not exist'],
  ["has lost its settings", () => remove("pglite/postgresql.conf"), "server configuration file"],
  ["is gone", () => remove("pglite"), allLost],
  ["was emptied", () => remove("pglite").then(() => mkdir(at("pglite"))), allLost],
  ["was renamed", () => remove("created").then(() => rename(at("pglite"), at("pglite.old"))), allLost],
  [
    "is on a disk that is not mounted",
    () => Promise.all([remove("created"), remove("pglite")]).then(() => symlink("absent", at("pglite"))),
    allLost,
  ],
  ["has an empty PG_VERSION", () => writeFile(at("pglite/PG_VERSION"), ""), "not a valid data directory"],
  ["has an empty control file", () => writeFile(at("pglite/global/pg_control"), ""), "read 0 of"],
  ["has a damaged control file", () => overwrite("pglite/global/pg_control"), "files are incompatible"],
  ["has a damaged log", overwriteLog, "could not locate a valid checkpoint record"],
])(
  "a database that %s is refused with the cause and the remedy, and no byte changes",
  async ([, harm, cause]) => {
    await cp(original, folder, { recursive: true });
    await harm();
    const before = await contents();

    const message = await open().then(() => "It opened", errorMessage);

    expect(message).toContain(`The database in ${at("pglite")} `);
    expect(message).toContain(cause);
    expect(message).toContain(`restore ${folder} from a backup, or move it away`);
    expect(message).not.toContain("Aborted");
    expect(await contents()).toEqual(before);
  },
);

test("the remedy for a lost PG_VERSION brings the data back", async () => {
  await cp(original, folder, { recursive: true });
  await remove("pglite/PG_VERSION");
  await expect(open()).rejects.toThrow(`copy ${at("pglite/base/1/PG_VERSION")} there`);
  await cp(at("pglite/base/1/PG_VERSION"), at("pglite/PG_VERSION"));
  expect(await storedRows()).toEqual(["kept"]);
});

test.for([["pglite.draft/global"], ["pglite", "lost+found"]])(
  "a folder that holds only %s gets a new database",
  async (paths) => {
    for (const path of paths) await mkdir(at(path), { recursive: true });
    await writeFile(at("lock"), "");
    expect(await storedRows()).toEqual([]);
  },
);

test("a link to an empty disk gets a new database on that disk", async () => {
  const disk = join(scratch.path, "disk");
  await mkdir(join(disk, "lost+found"), { recursive: true });
  await mkdir(folder);
  await symlink(disk, at("pglite"));
  expect(await storedRows()).toEqual([]);
  expect(await readdir(disk)).toContain("PG_VERSION");
});
