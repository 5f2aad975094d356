import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readArchive } from "../src/api/read-archive.ts";

const archive = gzipSync(randomBytes(300_000));

test("gives a whole archive, and counts its bytes", async () => {
  let counted = 0;
  const blob = await readArchive(new Blob([archive]).stream(), (bytes) => (counted = bytes));
  expect(archive.equals(await blob.bytes())).toBe(true);
  expect(counted).toBe(archive.length);
});

test("refuses one that ends cleanly, but early", async () => {
  const cut = new Blob([archive.subarray(0, -1)]).stream();
  await expect(readArchive(cut, () => {})).rejects.toThrow("nothing was saved");
});
