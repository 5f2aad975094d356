import type { Environment } from "@mishap/runtime/environment";
import { execa } from "execa";
import { findProgram } from "./find-program.ts";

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
