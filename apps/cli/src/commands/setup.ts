import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cacheFolder, type Environment } from "@mishap/runtime/environment";
import { Command } from "commander";
import { note, type OutputOptions, printResult } from "../output.ts";
import { ensureConsole } from "../stack/ensure-console.ts";
import { prepareMachine } from "../stack/prepare-machine.ts";
import { loadServices } from "../stack/services.ts";

export const setup = new Command("setup")
  .description("fetch the programs, build the desktop image and fill the caches now, not on first use")
  .option(
    "--evaluators",
    "also install OSWorld's evaluators (1.1 GB), which some of its tasks are scored with",
  )
  .action(async (options: OutputOptions & { evaluators?: boolean }) => {
    if (options.evaluators) await installEvaluators(process.env);
    await prepareMachine(process.env);
    await rehearseStart(process.env);
    await printResult(options, { ok: true }, () => "This machine is ready to run desktops.");
  });

async function installEvaluators(env: Environment): Promise<void> {
  const { EvaluatorInstallation } = await import("@mishap/osworld/scoring/evaluators/installation");
  await new EvaluatorInstallation(env).install(note);
}

/** Fills the caches that a stack's first start would: the console, an empty database and compiled code. */
async function rehearseStart(env: Environment): Promise<void> {
  if (!env.MISHAP_CONSOLE_DIR) await ensureConsole();
  const { createPglite } = await import("@mishap/coordinator/store/database/create-pglite");
  await using scratch = await mkdtempDisposable(join(tmpdir(), "mishap-"));
  await createPglite(join(scratch.path, "pglite"), cacheFolder(env));
  await loadServices();
}
