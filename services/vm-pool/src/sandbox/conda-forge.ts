import type { Environment } from "@mishap/runtime/environment";
import { execa } from "execa";
import { desktopFile } from "./desktop-files.ts";
import { findProgram, requireProgram } from "./find-program.ts";

/** Shell set-up often makes these commands functions, and leaves the real ones in variables. */
export function findCondaClient(env: Environment): string | undefined {
  const onPath = ["micromamba", "mamba", "conda"].map((name) => findProgram(name, env));
  return [...onPath, env.MAMBA_EXE, env.CONDA_EXE].find(Boolean);
}

/** Installs into a new folder, through the host's own client so that its mirrors and proxies apply. */
export async function installFromCondaForge(
  prefix: string,
  args: string[],
  env: Environment,
  signal?: AbortSignal,
): Promise<void> {
  const client = findCondaClient(env);
  if (client === undefined) throw new Error("neither micromamba nor conda is installed");
  const options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix", prefix];
  await execa(client, ["create", ...options, ...args], { env, extendEnv: false, cancelSignal: signal });
}

/** For a host with no client, such as Compose's vm-pool. It uses conda's own library, put beside the folder. */
export async function installThroughPip(
  prefix: string,
  packages: string[],
  env: Environment,
  signal?: AbortSignal,
): Promise<void> {
  const python = requireProgram("python3", env);
  const library = `${prefix}-rattler`;
  const options = { env: { ...env, PYTHONPATH: library }, extendEnv: false, cancelSignal: signal };
  const flags = ["--no-deps", "--only-binary=:all:", "--disable-pip-version-check", "--target", library];
  await execa(python, ["-m", "pip", "install", ...flags, "py-rattler==0.30.0"], options);
  await execa(python, [desktopFile("host/conda_install.py"), prefix, ...packages], options);
}
