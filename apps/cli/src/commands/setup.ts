import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cacheFolder, type Environment } from "@mishap/runtime/environment";
import { Command } from "commander";
import { type OutputOptions, printResult } from "../output.ts";
import { ensureConsole } from "../stack/ensure-console.ts";
import { prepareMachine } from "../stack/prepare-machine.ts";
import { loadServices } from "../stack/services.ts";

export const setup = new Command("setup")
  .description("fetch the programs, build the desktop image and fill the caches now, not on first use")
  .action(async (options: OutputOptions) => {
    await prepareMachine(process.env);
    await rehearseStart(process.env);
    await printResult(options, { ok: true }, () => "This machine is ready to run desktops.");
  });

/** Fills the caches that a stack's first start would: the console, an empty database and compiled code. */
async function rehearseStart(env: Environment): Promise<void> {
  if (!env.MISHAP_CONSOLE_DIR) await ensureConsole();
  const { createPglite } = await import("@mishap/coordinator/store/database/create-pglite");
  await using scratch = await mkdtempDisposable(join(tmpdir(), "mishap-"));
  await createPglite(join(scratch.path, "pglite"), cacheFolder(env));
  await loadServices();
}
