import { awakeNow } from "@mishap/runtime/awake-clock";
import { sleep } from "@mishap/runtime/sleep";
import { GuestError } from "../client/guest-errors.ts";
import type { Desktop } from "../desktop.ts";
import type { StartedProcess, StartedProcesses } from "./started-processes.ts";

const POLL_MS = 500;
const MAX_NAMED = 5;

/** Why a desktop may not be at rest. */
export interface Unrest {
  reason: string;
  /** Whether the last look that worked found something running. */
  wasSeen: boolean;
}

/** Waits for what an agent has started to end. Resolves to null once it has. */
export async function awaitRest(
  started: StartedProcesses,
  desktop: Desktop,
  limitMs: number,
  signal: AbortSignal,
): Promise<Unrest | null> {
  const deadline = awakeNow() + limitMs;
  const look = lookForWork(started, desktop.password);
  let running: StartedProcess[] = [];
  try {
    running = await look();
    while (running.length > 0) {
      if (awakeNow() >= deadline) return { reason: stillRunning(running, limitMs), wasSeen: true };
      await sleep(POLL_MS, signal);
      running = await look();
      if (running.length > 0) continue;
      // A terminal may hold a further command, which was typed while this one ran.
      await desktop.settle();
      running = await look();
    }
    return null;
  } catch (error) {
    if (!(error instanceof GuestError)) throw error;
    const reason = `The guest could not tell whether what the agent started still runs: ${error.message}`;
    return { reason, wasSeen: running.length > 0 };
  }
}

function lookForWork(started: StartedProcesses, password: string): () => Promise<StartedProcess[]> {
  let maySudo = true;
  return async () => {
    const running = (await started.unfinished()).filter(({ state, onBus }) => state !== "waiting" || !onBus);
    if (!maySudo || !running.some((process) => process.private)) return running;
    // Only root can tell root's idle shell, prompt or server from a command that runs.
    try {
      const resting = new Set(await started.idleAsRootSees(password));
      return running.filter(({ id }) => !resting.has(id));
    } catch (error) {
      if (!(error instanceof GuestError)) throw error;
      maySudo = false;
      return running;
    }
  };
}

function stillRunning(running: StartedProcess[], limitMs: number): string {
  const named = running.slice(0, MAX_NAMED).map(({ command }) => JSON.stringify(command));
  const more = running.length > MAX_NAMED ? ` and ${running.length - MAX_NAMED} more` : "";
  return `What the agent started was still running ${limitMs / 1000} s after its last step, so what it does later is not listed: ${named.join(", ")}${more}`;
}
