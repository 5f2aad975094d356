import type { ServiceContext } from "@mishap/bus/service";
import { main as startCoordinator } from "@mishap/coordinator/main";
import { ensureConsole } from "./ensure-console.ts";

/** A service may not import an app, so the coordinator is told here where the console's files are. */
export async function main(context: ServiceContext): ReturnType<typeof startCoordinator> {
  const MISHAP_CONSOLE_DIR = context.env.MISHAP_CONSOLE_DIR || (await ensureConsole()).webFolder;
  return startCoordinator({ ...context, env: { ...context.env, MISHAP_CONSOLE_DIR } });
}
