import { sql } from "kysely";
import { type Migration, Migrator } from "kysely/migration";
import { jobs } from "../migrations/001-jobs.ts";
import { linearReads } from "../migrations/002-linear-reads.ts";
import { admissions } from "../migrations/003-admissions.ts";
import { exchanges } from "../migrations/004-exchanges.ts";
import { disclosure } from "../migrations/005-disclosure.ts";
import { desktops } from "../migrations/006-desktops.ts";
import type { Database } from "./tables.ts";

/** A released migration never changes; add a new one. */
const migrations = {
  "001-jobs": runs(jobs),
  "002-linear-reads": runs(linearReads),
  "003-admissions": runs(admissions),
  "004-exchanges": runs(exchanges),
  "005-disclosure": runs(disclosure),
  "006-desktops": runs(desktops),
};

/** Safe with several coordinators at once: kysely migrates in one transaction, under an advisory lock. */
export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: async () => migrations } });
  const { error } = await migrator.migrateToLatest();
  if (error) throw new Error("Cannot bring the database up to date", { cause: error });
}

function runs(script: string): Migration {
  return {
    async up(db) {
      // PGlite takes one statement at a time.
      for (const statement of script.split(";\n").filter((text) => text.trim()))
        await sql.raw(statement).execute(db);
    },
  };
}
