import type { Environment } from "@mishap/runtime/environment";
import { type Diagnosis, diagnoseHost } from "./diagnose-host.ts";
import { findDesktopImage } from "./ensure-desktop-image.ts";
import { findProgram } from "./find-program.ts";

/** Tries what a sandbox needs from this machine, and says how to put right what fails. */
export async function diagnoseSandbox(env: Environment): Promise<Diagnosis[]> {
  const checks = await diagnoseHost(env);
  return checks.every(({ ok }) => ok) ? [...checks, await checkImage(env)] : checks;
}

async function checkImage(env: Environment): Promise<Diagnosis> {
  const name = "Desktop image";
  const image = await findDesktopImage(env);
  if (image) return { name, ok: true, detail: image };
  const fix = findProgram("mmdebstrap", env)
    ? "Mishap builds it when it first needs a desktop, as in `mishap demo`."
    : "Building it needs mmdebstrap. Run: sudo apt-get install mmdebstrap debian-archive-keyring";
  return { name, ok: false, detail: "Not built yet", fix };
}
