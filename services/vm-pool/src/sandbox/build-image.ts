import { addAbortListener } from "node:events";
import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Environment } from "@mishap/runtime/environment";
import { fetchEditor } from "./fetch-editor.ts";
import { fetchPyautogui } from "./fetch-pyautogui.ts";
import { requireProgram } from "./find-program.ts";
import { hostAptSettings } from "./host-apt-settings.ts";
import type { ImageRecipe } from "./image-recipe.ts";
import { NamespaceProcess } from "./namespace-process.ts";
import { makeReadable } from "./shared-folder.ts";

/** What mmdebstrap prints as it enters each stage. */
const stages: [RegExp, string][] = [
  [/^I: running apt-get update/, "Reading Debian's package lists"],
  [/^I: downloading packages/, "Downloading the base system"],
  [/^I: installing essential packages/, "Installing the base system"],
  [/^I: installing remaining packages/, "Downloading and installing the desktop's programs"],
  [/^Setting up xvfb/, "Configuring the desktop's programs"],
  [/^I: running --customize-hook.*customize\.sh/, "Creating the desktop's user"],
];

/** Builds the recipe into `root` inside the given shared folder. */
export async function buildImage(
  recipe: ImageRecipe,
  folder: string,
  env: Environment,
  onProgress: (line: string) => void,
  signal?: AbortSignal,
): Promise<void> {
  const mmdebstrap = requireProgram("mmdebstrap", env);
  if (recipe.editorPackages) {
    onProgress("Fetching the code editor");
    await fetchEditor(recipe.editorPackages, join(folder, "editor"), env, signal);
  }
  onProgress("Fetching pyautogui");
  await fetchPyautogui(join(folder, "python"), env);
  await makeReadable(join(folder, "python"));

  const apt = await hostAptSettings(recipe.suite, env);
  const args = [
    `--include=${recipe.packages.join(",")}`,
    ...(recipe.editorPackages ? ['--essential-hook=cp -r /tmp/build/editor "$1/usr/share/code"'] : []),
    ...apt.options.map((option) => `--aptopt=${option}`),
    ...[recipe.suite, "/tmp/build/root", ...apt.sources],
  ];
  await writeFile(join(folder, "customize.sh"), recipe.customizeScript);
  await chmod(join(folder, "customize.sh"), 0o644);
  await mkdir(join(folder, "tracer"));
  for (const [name, source] of Object.entries(recipe.tracerSources))
    await writeFile(join(folder, "tracer", name), source);
  await makeReadable(join(folder, "tracer"));

  // The arguments come on standard input, since a mirror's address may hold a password.
  const build = await NamespaceProcess.start({
    script: `mapfile -t args; set -- "\${args[@]}"; exec </dev/null >&2\n${recipe.buildScript}`,
    mounts: { build: folder, mmdebstrap },
    env: apt.proxies,
  });
  using _ = signal && addAbortListener(signal, () => void build.kill());
  build.stdin.end(`${args.join("\n")}\n`);
  build.stdout.resume();
  createInterface(build.stderr).on("line", (line) => {
    const stage = stages.find(([pattern]) => pattern.test(line));
    if (stage) onProgress(stage[1]);
  });
  if (!(await build.ended)) throw new Error(`The desktop image could not be built:\n${build.errors}`);
  await rm(join(folder, "editor"), { recursive: true, force: true });
}
