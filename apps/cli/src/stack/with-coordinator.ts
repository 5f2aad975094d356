import { ensurePrograms } from "@mishap/bootstrap/ensure-programs";
import { busPrograms } from "@mishap/bootstrap/programs";
import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { FolderInUse } from "@mishap/runtime/lock-folder";
import { sleep } from "@mishap/runtime/sleep";
import { note } from "../output.ts";
import { BadInput } from "../report-failure.ts";
import { defaultDataFolder } from "./data-folder.ts";
import { prepareMachine } from "./prepare-machine.ts";
import { announceStack, findRunningStack, remoteCoordinator, type StackAddress } from "./running-stack.ts";
import type { ServiceName } from "./services.ts";

/** What a command needs: only the API; that and the services that hold prompts; all that answer checks but do no work; desktops, but no job at work; workers while it runs; or workers after it has ended too. */
export type Need = "api" | "prompts" | "checks" | "desktops" | "workers" | "lasting-workers";

const fewerServices: Partial<Record<Need, ServiceName[]>> = {
  api: ["coordinator"],
  prompts: ["coordinator", "judge", "perturber", "rubric-checker", "analyzer"],
  desktops: ["coordinator", "vm-pool", "agent-runner"],
};

export interface Connection {
  client: CoordinatorClient;
  /** Whether jobs go on when this command ends. */
  lasting: boolean;
}

interface Stack extends StackAddress {
  /** Only for one in this process. */
  broken?: AbortSignal;
}

/** Lends the coordinator at MISHAP_URL, else the running local stack's, else one started for the purpose. */
export async function withCoordinator<Result>(
  need: Need,
  use: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  await using started = new AsyncDisposableStack();
  const stack: Stack = remoteCoordinator(process.env) ?? (await findOrStartStack(need, started));
  const broken = Promise.withResolvers<never>();
  stack.broken?.addEventListener("abort", () => broken.reject(stack.broken?.reason));
  return await Promise.race([
    use({ client: new CoordinatorClient(stack), lasting: stack.lasting }),
    broken.promise,
  ]);
}

async function findOrStartStack(need: Need, started: AsyncDisposableStack): Promise<Stack> {
  const dataFolder = defaultDataFolder(process.env);
  for (let round = 0; ; round++) {
    const running = await findRunningStack(dataFolder);
    // Another command's stack may end at any moment.
    const takesLong = need === "desktops" || need.endsWith("workers");
    if (running && (running.lasting || !takesLong)) return running;
    if (need === "lasting-workers") {
      throw new BadInput(
        "--detach needs a stack that outlives this command: run `mishap up`, or set MISHAP_URL",
      );
    }
    const hasPool = fewerServices[need]?.includes("vm-pool") ?? true;
    if (round === 0) await (hasPool ? prepareMachine(process.env) : ensurePrograms(busPrograms));
    try {
      return await startTemporaryStack(need, dataFolder, started);
    } catch (error) {
      if (!(error instanceof FolderInUse)) throw error;
      if (round === 0)
        note(`${error.message}. Waiting for it; with \`mishap up\`, commands share one stack.`);
      await sleep(500);
    }
  }
}

async function startTemporaryStack(
  need: Need,
  dataFolder: string,
  started: AsyncDisposableStack,
): Promise<Stack> {
  const { startLocalStack } = await import("./start-local-stack.ts");
  // Looking at jobs, or checking a new one, must not spend money on an unfinished one.
  const services = fewerServices[need];
  const held = need !== "workers";
  const env = { ...process.env, MISHAP_HOLD_JOBS: String(held), ...(held && { MISHAP_POD_WARM: "0" }) };
  const stack = await startLocalStack({ env, dataFolder, services });
  started.defer(() => stack.stop());
  const address = { url: stack.url, token: stack.token, lasting: false };
  if (need === "workers") started.use(await announceStack(dataFolder, address));
  return { ...address, broken: stack.broken };
}
