import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Environment } from "@mishap/runtime/environment";
import { waitForLock } from "@mishap/runtime/lock-folder";
import type { DesktopImage } from "@mishap/schemas/tasks/desktop-image";
import { buildImage } from "./build-image.ts";
import { imageFolder, imageRecipe } from "./image-recipe.ts";
import { firstImage } from "./sandbox-images.ts";
import { createSharedFolder, removeSharedFolder } from "./shared-folder.ts";

export const buildNotices: Record<DesktopImage, string> = {
  default: "Building the desktop image, once: it takes a few minutes, and about 0.8 GB in the cache folder",
  apps: "Building the larger desktop image, once: it takes a few minutes, and about 3 GB in the cache folder",
};

/** The folder that holds the image's file system, if it has been built. */
export async function findDesktopImage(
  env: Environment,
  name: DesktopImage = firstImage(env),
): Promise<string | undefined> {
  const root = join(await imageFolder(await imageRecipe(name), env), "root");
  return existsSync(root) ? root : undefined;
}

/** Builds the image unless it is cached. A build appears whole or not at all, and only one runs at a time. */
export async function ensureDesktopImage(
  env: Environment,
  onProgress: (line: string) => void,
  signal?: AbortSignal,
  name: DesktopImage = firstImage(env),
): Promise<string> {
  const recipe = await imageRecipe(name);
  const folder = await imageFolder(recipe, env);
  const image = join(folder, "root");
  if (existsSync(image)) return image;

  const onWait = (): void => onProgress("Waiting for another process to build the desktop image");
  await using _lock = await waitForLock(dirname(folder), onWait, signal);
  if (existsSync(image)) return image;
  onProgress(buildNotices[name]);
  const unfinished = join(dirname(folder), "unfinished");
  // Left by a process that was killed.
  if (existsSync(unfinished)) await removeSharedFolder(unfinished);
  await createSharedFolder(unfinished);
  await buildImage(recipe, unfinished, env, onProgress, signal).catch(async (error) => {
    await removeSharedFolder(unfinished);
    throw error;
  });
  await promisify(execFile)("sync", ["--file-system", unfinished]);
  await rename(unfinished, folder);
  return image;
}
