import type { ServiceContext } from "@mishap/bus/bus";
import type { RunningService } from "@mishap/bus/service";
import type { RenderReport } from "@mishap/results/report";
import { ensureConsole, renderReport } from "./ensure-console.ts";

type ServiceMain = (
  context: ServiceContext & { renderReport: RenderReport },
) => Promise<RunningService & { url?: string }>;

/** Loaded on demand, so that a command pays only for the services that it runs. */
const modules = {
  coordinator: () => import("@mishap/coordinator/main"),
  "vm-pool": () => import("@mishap/vm-pool/main"),
  "agent-runner": () => import("@mishap/agent-runner/main"),
  judge: () => import("@mishap/judge/main"),
  perturber: () => import("@mishap/perturber/main"),
  "rubric-checker": () => import("@mishap/rubric-checker/main"),
  analyzer: () => import("@mishap/analyzer/main"),
} satisfies Record<string, () => Promise<{ main: ServiceMain }>>;

export type ServiceName = keyof typeof modules;
export const serviceNames = Object.keys(modules) as ServiceName[];

export async function loadServices(): Promise<void> {
  await Promise.all(Object.values(modules).map((load) => load()));
}

export async function startService(name: ServiceName, context: ServiceContext): ReturnType<ServiceMain> {
  const { main } = await modules[name]();
  const env = { ...context.env };
  // A service may not import an app, so the coordinator is given the console's files and its renderer here.
  if (name === "coordinator") env.MISHAP_CONSOLE_DIR ||= await ensureConsole();
  return main({ ...context, env, renderReport, logger: context.logger.child({ service: name }) });
}
