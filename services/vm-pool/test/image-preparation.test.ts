import { mkdir, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { testLogger } from "@mishap/test/support/test-logger";
import { expect, test } from "vitest";
import { findDesktopImage } from "../src/sandbox/ensure-desktop-image.ts";
import { ImagePreparation } from "../src/sandbox/image-preparation.ts";
import { imageFolder, imageRecipe } from "../src/sandbox/image-recipe.ts";
import { pruneImages } from "../src/sandbox/prune-images.ts";

test("a long unused image that a job was told is ready outlasts the pruning at its first small desktop", async () => {
  await using folder = await temporaryFolder();
  const env = { MISHAP_CACHE_DIR: folder.path };
  const image = await imageFolder(await imageRecipe("apps"), env);
  await mkdir(join(image, "root"), { recursive: true });
  await utimes(image, 0, 0);

  expect(
    await new ImagePreparation("apps", folder.path, env, testLogger).buildProgress(false),
  ).toBeUndefined();
  await pruneImages(dirname(image));
  expect(await findDesktopImage(env, "apps")).toBe(join(image, "root"));
});
