import { existsSync } from "node:fs";
import { join } from "node:path";
import { lockFolder } from "@mishap/runtime/lock-folder";
import type { Logger } from "@mishap/runtime/logger";
import { Kysely, PGliteDialect, PostgresDialect } from "kysely";
import pg from "pg";
import { createPglite } from "./create-pglite.ts";
import { migrate } from "./migrate.ts";
import type { Database } from "./tables.ts";

export interface OpenDatabase {
  db: Database;
  /** No other coordinator can be using it. */
  exclusive: boolean;
  close(): Promise<void>;
}

export async function openPostgres(url: string, logger: Logger): Promise<OpenDatabase> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    connectionTimeoutMillis: 10_000,
    // A frozen coordinator must not keep a job's row locked.
    idle_in_transaction_session_timeout: 15_000,
  });
  // Without these listeners, a restart of PostgreSQL would end the process.
  pool.on("error", (error) => logger.warn({ reason: error.message }, "database connection was lost"));
  pool.on("connect", (client) => client.on("error", () => {}));
  const db: Database = new Kysely({ dialect: new PostgresDialect({ pool }) });
  return migrated({ db, exclusive: false, close: () => db.destroy() });
}

export async function openPglite(folder: string, cacheFolder: string): Promise<OpenDatabase> {
  // PGlite takes no lock of its own, and a second process would corrupt it.
  const lock = await lockFolder(folder);
  const dataDir = join(folder, "pglite");
  if (!existsSync(dataDir)) await createPglite(dataDir, cacheFolder);
  const { PGlite } = await import("@electric-sql/pglite");
  const db: Database = new Kysely({ dialect: new PGliteDialect({ pglite: () => PGlite.create(dataDir) }) });
  return migrated({ db, exclusive: true, close: () => db.destroy().finally(lock.release) });
}

async function migrated(database: OpenDatabase): Promise<OpenDatabase> {
  try {
    await migrate(database.db);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
