import { ensurePrograms } from "@mishap/bootstrap/ensure-programs";
import { busPrograms, sandboxPrograms, videoPrograms } from "@mishap/bootstrap/programs";
import { sharePrograms } from "@mishap/bootstrap/shared-programs";
import { printable } from "@mishap/results/wording/printable";
import type { Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import { JobSpec, type JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import type { Diagnosis } from "@mishap/vm-pool/sandbox/diagnose-host";
import { note } from "../output.ts";
import { remoteCoordinator } from "./running-stack.ts";

/** Gets all that a local stack needs, or says what stands in the way. */
export async function prepareMachine(env: Environment): Promise<void> {
  await ensurePrograms(busPrograms);
  await prepareSandbox(env);
}

/** Does nothing unless the sandbox is a configured provider. */
export async function prepareSandbox(env: Environment): Promise<void> {
  const { configuredProviders } = await import("@mishap/vm-pool/configured-providers");
  if (configuredProviders(env).all.includes("sandbox")) await prepareDesktopImage(env);
}

/** Gives the folder that holds the image's file system. */
export async function prepareDesktopImage(env: Environment): Promise<string> {
  await ensurePrograms(sandboxPrograms);
  const { diagnoseHost } = await import("@mishap/vm-pool/sandbox/diagnose-host");
  const faults = (await diagnoseHost(env)).filter((check) => !check.ok);
  if (faults.length > 0) throw new Error(`This machine cannot run desktops yet.\n${renderDiagnoses(faults)}`);
  const { ensureDesktopImage } = await import("@mishap/vm-pool/sandbox/ensure-desktop-image");
  return ensureDesktopImage(env, note);
}

/** Gets what a local stack needs to record a job, before any episode is paid for. */
export async function prepareVideo(spec: JobSpecInput): Promise<void> {
  if (remoteCoordinator(process.env) || !JobSpec.safeParse(spec).data?.video) return;
  await sharePrograms(videoPrograms).catch((error) => {
    throw new Error(`This job records video; add --no-video to run it without.\n${errorMessage(error)}`);
  });
}

export function renderDiagnoses(checks: Diagnosis[]): string {
  return checks
    .flatMap(({ name, ok, detail, fix }) => [
      `${ok ? "ok  " : "FAIL"}  ${name}: ${printable(detail)}`,
      ...(fix && !ok ? [`      Fix: ${fix}`] : []),
    ])
    .join("\n");
}
