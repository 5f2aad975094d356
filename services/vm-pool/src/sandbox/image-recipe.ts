import { readdir } from "node:fs/promises";
import { resolve } from "node:path";
import { cacheFolder, type Environment } from "@mishap/runtime/environment";
import { sha256 } from "@mishap/runtime/sha256";
import type { DesktopImage } from "@mishap/schemas/tasks/desktop-image";
import { desktopFile, readDesktopFile, readWords } from "./desktop-files.ts";
import { editorPackages } from "./fetch-editor.ts";
import { pythonPackages } from "./fetch-pyautogui.ts";
import { idRange } from "./id-range.ts";

/** Everything that decides what is in an image. The session and the guest server are added at each start. */
export interface ImageRecipe {
  suite: string;
  packages: string[];
  pythonPackages: string[];
  /** From conda-forge. */
  editorPackages?: string[];
  buildScript: string;
  customizeScript: string;
  /** By file name. */
  tracerSources: Record<string, string>;
}

const variants: Record<DesktopImage, { packages: string[]; scripts: string[]; editorPackages?: string[] }> = {
  default: { packages: ["packages.txt"], scripts: ["customize.sh"] },
  apps: {
    packages: ["packages.txt", "apps-packages.txt"],
    scripts: [
      "install-settings.sh",
      "customize.sh",
      "customize-system.sh",
      "customize-apps.sh",
      "customize-editor.sh",
    ],
    editorPackages,
  },
};

export async function imageRecipe(image: DesktopImage): Promise<ImageRecipe> {
  const variant = variants[image];
  const packages = await Promise.all(variant.packages.map((file) => readWords(`image/${file}`)));
  const scripts = await Promise.all(variant.scripts.map((file) => readScript(`image/${file}`)));
  return {
    suite: "bookworm",
    packages: packages.flat().sort(),
    pythonPackages,
    editorPackages: variant.editorPackages,
    buildScript: await readScript("host/build-image.sh"),
    customizeScript: scripts.join(""),
    tracerSources: await readTracerSources(),
  };
}

/** Where the recipe's image is, once built. Its files belong to the id range, so that is in the hash too. */
export async function imageFolder(recipe: ImageRecipe, env: Environment): Promise<string> {
  const hash = sha256(JSON.stringify([recipe, process.arch, await idRange()]));
  return resolve(cacheFolder(env), "images", hash.slice(0, 16));
}

/** Without its comments, so that rewording one costs no rebuild. */
async function readScript(path: string): Promise<string> {
  return (await readDesktopFile(path)).replace(/^# .*\n/gm, "");
}

async function readTracerSources(): Promise<Record<string, string>> {
  const sources: Record<string, string> = {};
  for (const name of (await readdir(desktopFile("image/tracer"))).sort())
    sources[name] = (await readDesktopFile(`image/tracer/${name}`)).replace(/^ *\/\/ .*\n/gm, "");
  return sources;
}
