import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants, gunzipSync } from "node:zlib";

// Most of a database's files occur several times, far apart, which only a wide window finds.
const { BROTLI_PARAM_LGWIN, BROTLI_PARAM_QUALITY } = constants;
const params = { [BROTLI_PARAM_LGWIN]: 24, [BROTLI_PARAM_QUALITY]: 10 };

/** The folders that record-data-folder.ts has written, each with what its release's API served. */
export function keptReleases() {
  const folders = readdirSync(import.meta.dirname, { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  return folders.map(({ name }) => {
    const path = join(import.meta.dirname, name);
    return { name, path, results: JSON.parse(gunzipSync(readFileSync(join(path, "results.json.gz")))) };
  });
}

export function packDataFolder(folder: string, release: string): void {
  const owner = ["--owner=0", "--group=0", "--numeric-owner"];
  const args = ["--create", "--sort=name", ...owner, "--directory", folder, "database", "blobs"];
  writeFileSync(
    join(release, "data.tar.br"),
    brotliCompressSync(execFileSync("tar", args, { maxBuffer: 2 ** 30 }), { params }),
  );
}

export function unpackDataFolder(release: string, folder: string): void {
  const input = brotliDecompressSync(readFileSync(join(release, "data.tar.br")));
  execFileSync("tar", ["--extract", "--no-same-owner", "--directory", folder], { input });
}
