import { randomBytes } from "node:crypto";
import { BlobDamaged, BlobNotFound } from "@mishap/blobs/blob-store";
import { expect, test } from "vitest";
import { until } from "./until.ts";

/** What every blob store must do. `overwrite(key, bytes)` changes a stored object behind the store's back. */
export function testBlobStore(blobs, overwrite) {
  test("names bytes by their SHA-256, also when several writers race", async () => {
    const hashes = await Promise.all([1, 2, 3].map(() => blobs.put(Buffer.from("abc"))));
    expect(new Set(hashes)).toEqual(
      new Set(["ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"]),
    );
    expect(String(await blobs.get(hashes[0]))).toBe("abc");
  });

  test.each([0, 9_000_000])("gives %i bytes back whole", async (size) => {
    const bytes = randomBytes(size);
    expect(bytes.equals(await blobs.get(await blobs.put(bytes)))).toBe(true);
  });

  test("forgets a deleted blob, which may be deleted again", async () => {
    const hash = await blobs.put(Buffer.from("gone"));
    expect(await blobs.has(hash)).toBe(true);
    await blobs.delete(hash);
    await blobs.delete(hash);
    expect([await blobs.has(hash), await blobs.lastPut(hash)]).toEqual([false, undefined]);
    await expect(blobs.get(hash)).rejects.toThrow(BlobNotFound);
  });

  test.each([
    ["cut short", (bytes) => bytes.subarray(0, 100)],
    ["emptied", () => Buffer.of()],
    ["changed but no shorter", (bytes) => Buffer.from(bytes).reverse()],
  ])("refuses a blob that was %s, until it is put again", async (_, damage) => {
    const bytes = randomBytes(1000);
    const hash = await blobs.put(bytes);
    await overwrite(`${hash.slice(0, 2)}/${hash}`, damage(bytes));
    await expect(blobs.get(hash)).rejects.toThrow(BlobDamaged);
    await blobs.put(bytes);
    expect(await blobs.get(hash)).toEqual(bytes);
  });

  test("renews a blob that is put again", async () => {
    const put = async () => blobs.lastPut(await blobs.put(Buffer.from("again")));
    const first = await put();
    await until(async () => (await put()) > first);
  });

  test("refuses a name that is not a hash", async () => {
    await expect(blobs.get("../outside")).rejects.toThrow(/SHA-256/);
  });
}
