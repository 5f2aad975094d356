import type { RunningService, ServiceContext } from "@mishap/bus/service";

type ServiceMain = (context: ServiceContext) => Promise<RunningService & { url?: string }>;

/** Loaded on demand, so that a command pays only for the services that it runs. */
const modules = {
  coordinator: () => import("./coordinator-with-console.ts"),
  "vm-pool": () => import("@mishap/vm-pool/main"),
  "agent-runner": () => import("@mishap/agent-runner/main"),
  judge: () => import("@mishap/judge/main"),
  perturber: () => import("@mishap/perturber/main"),
  "rubric-checker": () => import("@mishap/rubric-checker/main"),
  analyzer: () => import("@mishap/analyzer/main"),
} satisfies Record<string, () => Promise<{ main: ServiceMain }>>;

export type ServiceName = keyof typeof modules;
export const serviceNames = Object.keys(modules) as ServiceName[];

export async function loadServices(names: readonly ServiceName[]): Promise<void> {
  await Promise.all(names.map((name) => modules[name]()));
}

export async function startService(name: ServiceName, context: ServiceContext): ReturnType<ServiceMain> {
  const { main } = await modules[name]();
  return main({ ...context, logger: context.logger.child({ service: name }) });
}
