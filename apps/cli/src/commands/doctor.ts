import { constants, existsSync } from "node:fs";
import { access, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { installAdvice, locateProgram } from "@mishap/bootstrap/ensure-programs";
import { busPrograms, type Program, sandboxPrograms, videoPrograms } from "@mishap/bootstrap/programs";
import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { cacheFolder, type Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Diagnosis } from "@mishap/vm-pool/sandbox/diagnose-host";
import { Command } from "commander";
import { type OutputOptions, printResult } from "../output.ts";
import { exitCodes } from "../report-failure.ts";
import { defaultDataFolder } from "../stack/data-folder.ts";
import { renderDiagnoses } from "../stack/prepare-machine.ts";
import { findCoordinator } from "../stack/running-stack.ts";

const leastFreeGb = 2;

export const doctor = new Command("doctor")
  .description("say what is missing on this machine, and the fix; installs no program")
  .action(async (options: OutputOptions) => {
    const checks = await diagnose(process.env);
    const ok = checks.every((check) => check.ok);
    await printResult(options, { ok, checks }, () => renderDiagnoses(checks));
    if (!ok) process.exitCode = exitCodes.failed;
  });

async function diagnose(env: Environment): Promise<Diagnosis[]> {
  const { diagnoseSandbox } = await import("@mishap/vm-pool/sandbox/diagnose-sandbox");
  const { configuredProviders } = await import("@mishap/vm-pool/configured-providers");
  const usesSandbox = configuredProviders(env).all.includes("sandbox");
  // First, because it puts cached programs on PATH for the sandbox's checks.
  const programs = [...busPrograms, ...(usesSandbox ? sandboxPrograms : [])].map(checkProgram);
  const sandbox = usesSandbox ? await diagnoseSandbox(env) : [];
  return [
    { name: "Node", ok: true, detail: `${process.version} at ${process.execPath}` },
    ...programs,
    ...videoPrograms.map(checkVideoProgram),
    await checkEvaluators(env),
    ...sandbox.filter((check) => !programs.some(({ name }) => name === check.name)),
    await checkFolder("Cache folder", cacheFolder(env), "MISHAP_CACHE_DIR"),
    await checkFolder("Data folder", defaultDataFolder(env), "MISHAP_DATA_DIR"),
    await checkCoordinator(env),
  ];
}

function checkProgram(program: Program): Diagnosis {
  const path = locateProgram(program);
  if (path) return { name: program.name, ok: true, detail: path };
  const fix = `\`mishap setup\` fetches it where it can. ${installAdvice(program)}`;
  return { name: program.name, ok: false, detail: "not installed", fix };
}

function checkVideoProgram(program: Program): Diagnosis {
  const absent = `not installed; only jobs with video need it, and \`mishap run\` fetches it for them. ${installAdvice(program)}`;
  return { name: program.name, ok: true, detail: locateProgram(program) ?? absent };
}

/** Only some of OSWorld's tasks need them, so their absence is no fault. */
async function checkEvaluators(env: Environment): Promise<Diagnosis> {
  const { EvaluatorInstallation } = await import("@mishap/osworld/scoring/evaluators/installation");
  const evaluators = new EvaluatorInstallation(env);
  return { name: "Evaluators", ok: true, detail: (await evaluators.whyUnavailable()) ?? evaluators.folder };
}

async function checkFolder(name: string, folder: string, variable: string): Promise<Diagnosis> {
  let existing = folder;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    await access(existing, constants.W_OK);
    const { bavail, bsize } = await statfs(existing);
    const freeGb = (bavail * bsize) / 1e9;
    const detail = `${folder}, ${freeGb.toFixed(1)} GB free`;
    if (freeGb >= leastFreeGb) return { name, ok: true, detail };
    return { name, ok: false, detail, fix: `Free ${leastFreeGb} GB, or set ${variable} to another disk` };
  } catch (error) {
    return { name, ok: false, detail: errorMessage(error), fix: `Set ${variable} to a folder of your own` };
  }
}

async function checkCoordinator(env: Environment): Promise<Diagnosis> {
  const name = "Coordinator";
  try {
    const address = await findCoordinator(env);
    if (!address) return { name, ok: true, detail: "none is running, so each command starts its own" };
    await new CoordinatorClient(address).jobs({ limit: 1 });
    return { name, ok: true, detail: `${address.url} accepts the token` };
  } catch (error) {
    const fix = "Correct MISHAP_URL and MISHAP_TOKEN, or unset both to run on this machine";
    return { name, ok: false, detail: errorMessage(error), fix };
  }
}
