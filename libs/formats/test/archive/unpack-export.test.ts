import { mkdir, readdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../../../test/support/temporary-folder.ts";
import { unpackExport } from "../../src/archive/unpack-export.ts";
import { readTree } from "../export/archives.ts";

async function archiveOf(...headers) {
  const tar = pack();
  for (const header of headers) tar.entry(header, header.type ? "" : "content");
  tar.finalize();
  return gzipSync(await buffer(tar));
}

const unpack = (bytes, out) => unpackExport(Readable.from([bytes]), out);

test("long names and names beyond ASCII arrive as they were sent", async () => {
  await using folder = await temporaryFolder();
  const name = `${"é".repeat(100)}/${"a:b".repeat(60)}/x.json`;
  expect(await unpack(await archiveOf({ name }), folder.path)).toEqual({ files: 1, gaps: [] });
  expect(await readTree(folder.path)).toEqual({ [name]: "content" });
});

test.for([
  { name: "../outside" },
  { name: "a/../../outside" },
  { name: "..\\outside" },
  { name: "/absolute" },
  { name: "link", type: "symlink", linkname: ".." },
  { name: "link", type: "link", linkname: "good" },
  { name: "good" },
])("an archive that also holds %j writes nothing", async (header) => {
  await using folder = await temporaryFolder();
  const bytes = await archiveOf({ name: "good" }, header);
  await expect(unpack(bytes, join(folder.path, "out"))).rejects.toThrow("nothing was written");
  expect(await readdir(folder.path, { recursive: true })).toEqual(["out"]);
});

test("an archive that is cut short anywhere writes nothing", async () => {
  await using folder = await temporaryFolder();
  const bytes = await archiveOf({ name: "a" }, { name: "b/c" });
  for (const length of [0, 1, 10, bytes.length >> 1, bytes.length - 8, bytes.length - 1]) {
    await expect(unpack(bytes.subarray(0, length), folder.path), `${length}`).rejects.toThrow(
      "did not arrive whole",
    );
    expect(await readdir(folder.path)).toEqual([]);
  }
});

test("the user's own link to a folder is followed, but a link or a file in a file's path is in the way", async () => {
  await using folder = await temporaryFolder();
  const [out, elsewhere] = ["out", "elsewhere"].map((name) => join(folder.path, name));
  await Promise.all([mkdir(out), mkdir(elsewhere)]);
  await symlink(elsewhere, join(out, "results"));
  await unpack(await archiveOf({ name: "a" }, { name: "results/b" }), out);
  await symlink(join(elsewhere, "c"), join(out, "c"));
  await expect(unpack(await archiveOf({ name: "c" }, { name: "a/d" }), out)).rejects.toThrow("\n  c\n  a/d");
  expect(await readTree(elsewhere)).toEqual({ b: "content" });
});

test("if one file cannot be moved into place, those before it are taken out again", async () => {
  await using folder = await temporaryFolder();
  await mkdir(join(folder.path, "kept"));
  await symlink(join(folder.path, "nowhere"), join(folder.path, "dangling"));
  const bytes = await archiveOf({ name: "kept/new/a" }, { name: "b" }, { name: "dangling/c" });
  await expect(unpack(bytes, folder.path)).rejects.toMatchObject({ syscall: "mkdir" });
  expect([(await readdir(folder.path)).sort(), await readdir(join(folder.path, "kept"))]).toEqual([
    ["dangling", "kept"],
    [],
  ]);
});
