import { execFile } from "node:child_process";
import { cp, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import { installFromCondaForge } from "./conda-forge.ts";
import { requireProgram } from "./find-program.ts";

/** Pure Python, and not in Debian. The image has their other dependencies. */
export const pythonPackages = ["pyautogui==0.9.54", "pyscreeze", "pytweening", "pymsgbox", "mouseinfo"];

const run = promisify(execFile);

/** Puts the packages in `target`, through the host's own client so that its mirrors and proxies apply. */
export async function fetchPyautogui(target: string, env: Environment): Promise<void> {
  const failures: string[] = [];
  for (const fetchWith of [pip, conda]) {
    await rm(target, { recursive: true, force: true });
    await mkdir(target);
    try {
      return await fetchWith(target, env);
    } catch (error) {
      failures.push(`${fetchWith.name}: ${errorMessage(error).trim().split("\n").at(-1)}`);
    }
  }
  throw new Error(`Cannot get pyautogui, which needs pip or micromamba (${failures.join("; ")})`);
}

async function pip(target: string, env: Environment): Promise<void> {
  const options = ["--no-deps", "--no-compile", "--disable-pip-version-check", "--retries=1"];
  const install = ["-m", "pip", "install", ...options, "--target", target, ...pythonPackages];
  await run(requireProgram("python3", env), install, { env });
}

async function conda(target: string, env: Environment): Promise<void> {
  const prefix = `${target}-conda`;
  await installFromCondaForge(prefix, ["--no-deps", "python=3.11", ...pythonPackages], env);
  await cp(join(prefix, "lib/python3.11/site-packages"), target, { recursive: true, dereference: true });
  await rm(prefix, { recursive: true });
}
