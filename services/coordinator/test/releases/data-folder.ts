import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

// Most of a database's files occur several times, far apart, which only a wide window finds.
const { BROTLI_PARAM_LGWIN, BROTLI_PARAM_QUALITY } = constants;
const params = { [BROTLI_PARAM_LGWIN]: 24, [BROTLI_PARAM_QUALITY]: 10 };

export function packDataFolder(folder: string, archive: string): void {
  const owner = ["--owner=0", "--group=0", "--numeric-owner"];
  const args = ["--create", "--sort=name", ...owner, "--directory", folder, "database", "blobs"];
  writeFileSync(archive, brotliCompressSync(execFileSync("tar", args, { maxBuffer: 2 ** 30 }), { params }));
}

export function unpackDataFolder(archive: string, folder: string): void {
  const input = brotliDecompressSync(readFileSync(archive));
  execFileSync("tar", ["--extract", "--no-same-owner", "--directory", folder], { input });
}
