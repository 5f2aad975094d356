import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPglite } from "@mishap/coordinator/store/database/create-pglite";
import { cacheFolder } from "@mishap/runtime/cache-folder";
import type { Environment } from "@mishap/runtime/environment";
import { ensureConsole } from "./ensure-console.ts";
import { loadServices, serviceNames } from "./services.ts";

/** Fills the caches that a stack's first start would: the console, an empty database and compiled code. */
export async function rehearseStart(env: Environment): Promise<void> {
  if (!env.MISHAP_CONSOLE_DIR) await ensureConsole();
  await using scratch = await mkdtempDisposable(join(tmpdir(), "mishap-"));
  await createPglite(join(scratch.path, "pglite"), cacheFolder(env));
  await loadServices(serviceNames);
}
