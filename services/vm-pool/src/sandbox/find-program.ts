import { resolve } from "node:path";
import type { Environment } from "@mishap/runtime/environment";
import which from "which";

/** Debian keeps runc and chroot in folders that an ordinary user's PATH leaves out. */
export const systemPath = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

export function findProgram(name: string, env: Environment): string | undefined {
  const path = which.sync(name, { path: env.PATH ? `${env.PATH}:${systemPath}` : systemPath, nothrow: true });
  return path ? resolve(path) : undefined;
}

export function requireProgram(name: string, env: Environment): string {
  const path = findProgram(name, env);
  if (path === undefined) throw new Error(`${name} is not installed`);
  return path;
}
