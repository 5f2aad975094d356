import { addAbortListener } from "node:events";
import type { Environment } from "@mishap/runtime/environment";
import { ProviderUnavailable } from "../provider.ts";

/** The program ran to its end, and said no. */
export class ProgramFailed extends Error {
  override name = "ProgramFailed";
}

const lastOutputMs = 1000;
const quotedChars = 1000;

/** Resolves to what the program printed. When the signal aborts, it is killed with all that it started. */
export async function runProgram(
  [program, ...args]: [string, ...string[]],
  env: Environment,
  stop = AbortSignal.timeout(120_000),
): Promise<string> {
  const { execa } = await import("execa");
  stop.throwIfAborted();
  const cancel = new AbortController();
  const stopping = addAbortListener(stop, () => cancel.abort(stop.reason));
  const ending = { cancelSignal: cancel.signal, killSignal: "SIGKILL", killDescendants: true } as const;
  const options = { env, extendEnv: false, stdin: "ignore", reject: false, cleanup: false } as const;
  const child = execa(program, args, { ...options, ...ending });
  // A machine that it leaves running must outlive a late abort, and may hold the pipes open for good.
  child.nodeChildProcess.once("exit", () => {
    stopping[Symbol.dispose]();
    setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], lastOutputMs).unref();
  });

  const { exitCode, signal, isCanceled, stdout, stderr, cause } = await child;
  if (exitCode === 0) return stdout.trim();
  if (isCanceled) throw new Error(`${program} was stopped before it had finished`, { cause });
  if (!exitCode && !signal) throw new ProviderUnavailable(`Put ${program} on vm-pool's PATH`, { cause });
  const said = (stderr.trim() || stdout.trim()).slice(-quotedChars);
  throw new ProgramFailed(`${program} failed (${exitCode ?? signal}): ${said}`);
}
