import { resolve } from "node:path";
import { port, readEnvironment } from "@mishap/runtime/environment";
import { shutdownSignal, untilAborted } from "@mishap/runtime/shutdown-signal";
import { Command } from "commander";
import { note, type OutputOptions, printResult } from "../output.ts";
import { parseInteger } from "../parse-number.ts";
import { field } from "../render/layout.ts";
import { defaultDataFolder, logFile, tokenFile } from "../stack/data-folder.ts";
import { prepareMachine } from "../stack/prepare-machine.ts";
import { announceStack } from "../stack/running-stack.ts";

const defaultPort = 8080;
const graceMs = 5000;

export const up = new Command("up")
  .description("run every service on this machine until stopped")
  .option(
    "--port <n>",
    `the API's port on 127.0.0.1; 0 takes any free one (default: ${defaultPort})`,
    parseInteger(0, 65_535),
  )
  .option("--data <dir>", "where jobs and results are kept")
  .action(async (options: OutputOptions & { port?: number; data?: string }) => {
    const { env } = process;
    const dataFolder = resolve(options.data ?? defaultDataFolder(env));
    const { MISHAP_PORT } = readEnvironment(env, { MISHAP_PORT: port.default(defaultPort) });
    await prepareMachine({ ...env, MISHAP_DATA_DIR: dataFolder });
    const { startLocalStack } = await import("../stack/start-local-stack.ts");
    const stack = await startLocalStack({ env, dataFolder, port: options.port ?? MISHAP_PORT });
    try {
      const signal = shutdownSignal();
      using _announcement = await announceStack(dataFolder, { ...stack, lasting: true });
      await printResult(options, { url: stack.url, dataFolder }, () => describeStack(stack, dataFolder));
      await untilAborted(AbortSignal.any([signal, stack.broken]));
      note("Stopping. Unfinished jobs go on at the next start.");
      stack.broken.throwIfAborted();
    } finally {
      await stack.stop(graceMs);
    }
  });

function describeStack({ url, token }: { url: string; token: string }, dataFolder: string): string {
  const isDefault = dataFolder === defaultDataFolder(process.env);
  return [
    `Mishap is up at ${url}`,
    ...field("Console", `${url}/#token=${encodeURIComponent(token)}`),
    ...field(
      "Token",
      process.env.MISHAP_TOKEN?.trim() ? "the value of MISHAP_TOKEN" : `in ${tokenFile(dataFolder)}`,
    ),
    ...field("Data", dataFolder),
    ...field("Log", logFile(dataFolder)),
    `Other mishap commands use this stack${isDefault ? "" : ` when MISHAP_DATA_DIR=${dataFolder}`}. Ctrl-C stops it.`,
  ].join("\n");
}
