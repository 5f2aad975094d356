import { truncate } from "node:fs/promises";
import { join } from "node:path";
import { FolderBlobStore } from "@mishap/blobs/folder-blob-store";
import { kindOf } from "@mishap/runtime/failures/failure-kind";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { Codec } from "../src/codec.ts";

test("a large message that was damaged in the store is neither an outage nor the call's result", async () => {
  await using folder = await temporaryFolder();
  const codec = new Codec(new FolderBlobStore(folder.path));
  const message = await codec.encode("a".repeat(1_000_000));
  const { blob } = JSON.parse(String(message));
  await truncate(join(folder.path, blob.slice(0, 2), blob), 100);
  const error = await codec.decode(message).catch((thrown) => thrown);
  expect(error.message).toMatch(/A message was lost.* is damaged/);
  expect(kindOf(error)).toBeUndefined();
});
