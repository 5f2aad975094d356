import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { testBlobStore } from "@mishap/test/support/blob-store-contract";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { afterAll } from "vitest";
import { FolderBlobStore } from "../src/folder-blob-store.ts";

const folder = await temporaryFolder();
afterAll(() => folder[Symbol.asyncDispose]());

testBlobStore(new FolderBlobStore(folder.path), (key, bytes) => writeFile(join(folder.path, key), bytes));
