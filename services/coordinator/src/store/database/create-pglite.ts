import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { findPackageJSON } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

/**
 * Makes an empty database at `dataDir`, whole or not at all. `initdb` takes seconds, so its result is kept in
 * the cache folder: as one gzip file, whose checksum shows any damage. A cache that fails costs only time.
 */
export async function createPglite(dataDir: string, cacheFolder: string): Promise<void> {
  const manifest = findPackageJSON("@electric-sql/pglite", import.meta.url) as string;
  const { version } = JSON.parse(await readFile(manifest, "utf8"));
  const archive = join(cacheFolder, "databases", `pglite-${version}.tar.gz`);
  const draft = `${dataDir}.draft`;
  try {
    await unpack(archive, draft);
  } catch {
    await initdb(draft);
    await pack(draft, archive).catch(() => {});
  }
  await rename(draft, dataDir);
}

async function initdb(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  const { PGlite } = await import("@electric-sql/pglite");
  await (await PGlite.create(folder)).close();
}

async function unpack(archive: string, folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  await tar("--extract", "--no-same-owner", "--file", archive, "--directory", folder);
}

async function pack(folder: string, archive: string): Promise<void> {
  await mkdir(dirname(archive), { recursive: true });
  const draft = `${archive}.${randomUUID()}`;
  try {
    await tar("--create", "--file", draft, "--directory", folder, ".");
    await rename(draft, archive);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Tied to this process, so that it cannot go on writing into the draft of the next start. */
async function tar(...args: string[]): Promise<void> {
  await promisify(execFile)("setpriv", ["--pdeathsig", "KILL", "tar", "--gzip", "--force-local", ...args]);
}
