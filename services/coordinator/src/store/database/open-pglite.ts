import { existsSync } from "node:fs";
import { appendFile, readdir, realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage } from "@mishap/runtime/error-message";
import { lockFolder } from "@mishap/runtime/lock-folder";
import { Kysely, PGliteDialect } from "kysely";
import { createPglite } from "./create-pglite.ts";
import { migrate } from "./migrate.ts";
import type { OpenDatabase } from "./open-postgres.ts";
import type { Database } from "./tables.ts";

/** Without the first, PGlite writes a new database over the old. Without the others, it writes before it fails. */
const VITAL_PARTS = ["PG_VERSION", "global/pg_control", "base"];
/** What a folder may hold before it has had a database: an interrupted creation, or what a file system leaves. */
const NO_DATABASE_YET = /^(lock|pglite\.draft|lost\+found|\..*)$/;

/** Makes a database only where there has never been one, so that a damaged one is not taken for none. */
export async function openPglite(folder: string, cacheFolder: string): Promise<OpenDatabase> {
  await using opened = new AsyncDisposableStack();
  // PGlite takes no lock of its own, and a second process would corrupt it.
  opened.use(await lockFolder(folder));
  const dataDir = join(folder, "pglite");
  const found = await contents(folder);
  if (found.length === 0) await createPglite(dataDir, cacheFolder);
  // An empty mount point or link cannot be replaced, so PGlite fills it.
  const isPrepared = found.join() === "pglite" && (await contents(dataDir).catch(() => {}))?.length === 0;

  const remedy = `restore ${folder} from a backup, or move it away to start with no jobs.`;
  const lost = VITAL_PARTS.filter((part) => !existsSync(join(dataDir, part))).join(", ");
  if (lost && !isPrepared) {
    const mend = lost === "PG_VERSION" ? `copy ${join(dataDir, "base/1/PG_VERSION")} there, or ` : "";
    throw new Error(`The database in ${dataDir} has lost ${lost}. Nothing was changed: ${mend}${remedy}`);
  }

  const { PGlite } = await import("@electric-sql/pglite");
  // PGlite's own error says only "Aborted()".
  let complaint: string | undefined;
  const onStderr = (line: string): boolean => {
    complaint ??= /(?:FATAL|PANIC|^postgres): +(.+)/.exec(line)?.[1];
    return false;
  };
  // PGlite follows no link.
  const target = await realpath(dataDir);
  const dialect = new PGliteDialect({ pglite: () => PGlite.create(target, { onStderr }) });
  const db: Database = opened.adopt(new Kysely({ dialect }), (each) => each.destroy());
  await migrate(db).catch(async (error) => {
    await rm(join(dataDir, "postmaster.pid"), { force: true });
    const cause = complaint ?? errorMessage(error);
    throw new Error(`The database in ${dataDir} cannot be opened: ${cause}. If it is damaged, ${remedy}`);
  });
  // Outside the database's own files, to tell of it should they all be lost.
  await appendFile(join(folder, "created"), "");
  const parts = opened.move();
  return { db, exclusive: true, close: () => parts.disposeAsync() };
}

async function contents(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => !NO_DATABASE_YET.test(name));
}
