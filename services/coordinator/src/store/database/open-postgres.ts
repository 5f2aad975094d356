import type { Logger } from "@mishap/runtime/logger";
import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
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
  await migrate(db).catch(async (error) => {
    await db.destroy();
    throw error;
  });
  return { db, exclusive: false, close: () => db.destroy() };
}
