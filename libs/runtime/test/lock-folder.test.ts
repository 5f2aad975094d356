import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { FolderInUse, lockFolder } from "../src/lock-folder.ts";

test("a folder has one holder at a time", async () => {
  await using folder = await temporaryFolder();
  const lock = await lockFolder(folder.path);
  await expect(lockFolder(folder.path)).rejects.toThrow(FolderInUse);
  await lock[Symbol.asyncDispose]();
  await (await lockFolder(folder.path))[Symbol.asyncDispose]();
});
