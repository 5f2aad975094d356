import { randomBytes } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Environment } from "@mishap/runtime/environment";

/** Holds what a local stack cannot make again: its database, blobs, token and log. */
export function defaultDataFolder(env: Environment): string {
  const shared = env.XDG_DATA_HOME || join(homedir(), ".local", "share");
  return resolve(env.MISHAP_DATA_DIR || join(shared, "mishap"));
}

export function logFile(dataFolder: string): string {
  return join(dataFolder, "mishap.log");
}

export function tokenFile(dataFolder: string): string {
  return join(dataFolder, "token");
}

/** The token of a data folder, made on first use. The caller holds the folder's lock. */
export async function stackToken(dataFolder: string): Promise<string> {
  const kept = (await readFile(tokenFile(dataFolder), "utf8").catch(() => "")).trim();
  if (kept) return kept;
  const token = randomBytes(24).toString("hex");
  await writeFile(tokenFile(dataFolder), `${token}\n`, { mode: 0o600 });
  return token;
}
