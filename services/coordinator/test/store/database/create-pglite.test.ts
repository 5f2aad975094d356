import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { createPglite } from "../../../src/store/database/create-pglite.ts";

async function expectWorkingDatabase(dataDir) {
  // PGlite would quietly run initdb in a folder without this file.
  expect(existsSync(join(dataDir, "PG_VERSION"))).toBe(true);
  await using database = await PGlite.create(dataDir);
  expect((await database.query("select 1 as one")).rows).toEqual([{ one: 1 }]);
}

test("the cached empty database is reused, and made again when it is damaged", async () => {
  await using folder = await temporaryFolder();
  const at = (...parts) => join(folder.path, ...parts);
  await createPglite(at("first"), at("cache"));
  const [name] = await readdir(at("cache", "databases"));
  const archive = at("cache", "databases", name);
  const made = await stat(archive);

  await mkdir(at("second.draft"));
  await writeFile(at("second.draft", "left-by-a-kill"), "");
  await createPglite(at("second"), at("cache"));
  expect((await stat(archive)).ino).toBe(made.ino);
  expect((await readdir(at("second"))).sort()).toEqual((await readdir(at("first"))).sort());
  await expectWorkingDatabase(at("second"));

  await writeFile(archive, (await readFile(archive)).subarray(0, made.size >> 1));
  await createPglite(at("third"), at("cache"));
  expect((await stat(archive)).size).toBeGreaterThan(made.size * 0.9);
  await expectWorkingDatabase(at("third"));
});
