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
  cancelSignal = AbortSignal.timeout(120_000),
): Promise<string> {
  const { execa } = await import("execa");
  cancelSignal.throwIfAborted();
  const ending = { cancelSignal, killSignal: "SIGKILL", killDescendants: true, cleanup: false } as const;
  const child = execa(program, args, { env, extendEnv: false, stdin: "ignore", reject: false, ...ending });
  // A machine that it started in the background may hold the pipes open for good.
  const closePipes = (): unknown => [child.stdout.destroy(), child.stderr.destroy()];
  child.nodeChildProcess.once("exit", () => setTimeout(closePipes, lastOutputMs).unref());

  const { exitCode, signal, isCanceled, stdout, stderr, cause } = await child;
  if (exitCode === 0) return stdout.trim();
  if (isCanceled) throw new Error(`${program} was stopped before it had finished`, { cause });
  if (!exitCode && !signal) throw new ProviderUnavailable(`Put ${program} on vm-pool's PATH`, { cause });
  const said = (stderr.trim() || stdout.trim()).slice(-quotedChars);
  throw new ProgramFailed(`${program} failed (${exitCode ?? signal}): ${said}`);
}
