import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { loadDotenv } from "../src/load-dotenv.ts";

test(".env cannot move the cache folder that the launcher has chosen", async () => {
  await using folder = await temporaryFolder();
  const path = join(folder.path, ".env");
  await writeFile(path, "MISHAP_CACHE_DIR=/a\nXDG_CACHE_HOME=/b\nMISHAP_DATA_DIR=/c\n");
  await expect(loadDotenv(path, {})).rejects.toThrow("MISHAP_CACHE_DIR cannot be set here");

  const env = { MISHAP_CACHE_DIR: "/exported" };
  await loadDotenv(path, env);
  expect(env).toEqual({ MISHAP_CACHE_DIR: "/exported", MISHAP_DATA_DIR: "/c" });
});
