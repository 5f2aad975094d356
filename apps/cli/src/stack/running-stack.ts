import { rmSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ConfigurationError, type Environment, readEnvironment } from "@mishap/runtime/environment";
import { z } from "zod";
import { defaultDataFolder } from "./data-folder.ts";

export interface StackAddress {
  url: string;
  token: string;
  /** False for a stack that ends with the command that started it. */
  lasting: boolean;
}

const addressFile = (dataFolder: string): string => join(dataFolder, "stack.json");

/** Lets other commands find this process's stack, until the result is disposed of. */
export async function announceStack(dataFolder: string, address: StackAddress): Promise<Disposable> {
  const { url, token, lasting } = address;
  const text = JSON.stringify({ url, token, lasting, pid: process.pid });
  await writeFile(addressFile(dataFolder), text, { mode: 0o600 });
  return { [Symbol.dispose]: () => rmSync(addressFile(dataFolder), { force: true }) };
}

export async function findRunningStack(dataFolder: string): Promise<StackAddress | undefined> {
  try {
    const { pid, ...address } = JSON.parse(await readFile(addressFile(dataFolder), "utf8"));
    // A stack that was killed leaves its file behind.
    process.kill(pid, 0);
    const health = await fetch(`${address.url}/healthz`, { signal: AbortSignal.timeout(10_000) });
    return health.ok ? address : undefined;
  } catch {
    return undefined;
  }
}

export function remoteCoordinator(env: Environment): StackAddress | undefined {
  const { MISHAP_URL: url, MISHAP_TOKEN: token } = readEnvironment(env, {
    MISHAP_URL: z.url({ protocol: /^https?$/, error: "expected an http or https URL" }).optional(),
    MISHAP_TOKEN: z.string().optional(),
  });
  if (!url) return undefined;
  if (!token) throw new ConfigurationError("MISHAP_URL is set, so MISHAP_TOKEN must be too");
  return { url, token, lasting: true };
}

/** The coordinator that a command would use, if it did not start one. */
export async function findCoordinator(env: Environment): Promise<StackAddress | undefined> {
  return remoteCoordinator(env) ?? findRunningStack(defaultDataFolder(env));
}
