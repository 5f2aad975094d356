import { rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { kindOf } from "@mishap/runtime/failures/failure-kind";
import { JobBlocked } from "@mishap/schemas/common/call-errors";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { BlobNotFound } from "../src/blob-store.ts";
import { openBlobStore } from "../src/open-blob-store.ts";
import { waitingOutOutages } from "../src/patient-blob-store.ts";

const bytes = Buffer.from("abc");
const { signal } = new AbortController();

async function brokenStore(folder) {
  const path = join(folder.path, "blobs");
  await writeFile(path, "a file where the folder should be");
  return { blobs: await openBlobStore({ MISHAP_BLOB_DIR: path }), mend: () => rmSync(path) };
}

test("a call waits out an outage, but not for a missing blob; others fail at once", async () => {
  await using folder = await temporaryFolder();
  const { blobs, mend } = await brokenStore(folder);
  await expect(blobs.put(bytes)).rejects.toThrow(/ENOTDIR/);
  await waitingOutOutages({ signal, patienceMs: 60_000, logger: { warn: mend } }, async () => {
    expect(await blobs.get(await blobs.put(bytes))).toEqual(bytes);
    await expect(blobs.get("0".repeat(64))).rejects.toThrow(BlobNotFound);
  });
});

test("an outage that lasts blocks the job, even if the handler swallows the error", async () => {
  await using folder = await temporaryFolder();
  const { blobs } = await brokenStore(folder);
  const patience = { signal, logger: { warn() {} }, patienceMs: 0 };
  const swallowing = () => blobs.put(bytes).catch(() => "a result");
  await expect(waitingOutOutages(patience, swallowing)).rejects.toThrow(JobBlocked);
});

test("a damaged or missing blob fails its call at once, and neither waits nor pauses the job", async () => {
  await using folder = await temporaryFolder();
  const blobs = await openBlobStore({ MISHAP_BLOB_DIR: folder.path });
  const hash = await blobs.put(bytes);
  await writeFile(join(folder.path, hash.slice(0, 2), hash), "ab");
  const patience = { signal, patienceMs: 60_000, logger: { warn: expect.unreachable } };
  for (const [lost, fault] of [
    [hash, "damaged"],
    ["0".repeat(64), "missing"],
  ]) {
    const error = await waitingOutOutages(patience, () => blobs.get(lost)).catch((thrown) => thrown);
    expect([kindOf(error), error.fault]).toEqual(["own", fault]);
  }
});

test("a folder that has gone altogether is an outage, and not a loss of every blob", async () => {
  await using folder = await temporaryFolder();
  const path = join(folder.path, "blobs");
  const blobs = await openBlobStore({ MISHAP_BLOB_DIR: path });
  await expect(blobs.get("0".repeat(64))).rejects.toThrow(BlobNotFound);
  const hash = await blobs.put(bytes);
  rmSync(path, { recursive: true });
  for (const read of [blobs.get, blobs.has]) expect(await read(hash).catch(kindOf)).toBe("passing");
});
