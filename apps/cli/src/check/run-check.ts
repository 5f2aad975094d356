import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { type CoordinatorClient, Unreachable } from "@mishap/client/coordinator-client";
import { fileName } from "@mishap/formats/export/path-names";
import { printable } from "@mishap/results/wording/printable";
import { errorMessage } from "@mishap/runtime/error-message";
import { shutdownSignal } from "@mishap/runtime/shutdown-signal";
import { sleep } from "@mishap/runtime/sleep";
import type { CheckRequest, TaskCheck } from "@mishap/schemas/jobs/task-check";
import { note, type OutputOptions, printResult } from "../output.ts";
import { sendUploads } from "../prepare-job.ts";
import { BadInput, CheckFailed } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";
import { findTasks } from "./find-tasks.ts";
import { renderCheck, type ShownCheck } from "./render-check.ts";

const POLL_MS = 250;
const pngName = /\.png$/i;

export interface CheckOptions extends OutputOptions, Omit<CheckRequest, "task"> {
  out?: string;
  taskIds?: string[];
  strict?: boolean;
}

export async function runCheck(written: string, options: CheckOptions): Promise<void> {
  const { out = ".", desktop, home, tasksFrom } = options;
  const found = await findTasks(written, options.taskIds);
  if (found.length > 1 && pngName.test(out))
    throw new BadInput(
      `--out names one file, but ${written} has ${found.length} tasks; name a folder, or choose one with --task-ids`,
    );
  await mkdir(pngName.test(out) ? dirname(out) : out, { recursive: true }).catch((error) => {
    throw new BadInput(`--out: ${errorMessage(error)}`);
  });

  const checks: ShownCheck[] = [];
  await withCoordinator("desktops", async ({ client }) => {
    const signal = shutdownSignal();
    for (const { task, uploads } of found) {
      await sendUploads(client, uploads);
      signal.throwIfAborted();
      const check = await follow(client, await client.startCheck({ task, desktop, home, tasksFrom }), signal);
      const shown = { ...check, firstScreenPath: await writeScreen(client, check, out) };
      checks.push(shown);
      // A folder of tasks takes minutes, so each is printed as it ends.
      if (!options.json) process.stdout.write(`${checks.length > 1 ? "\n" : ""}${renderCheck(shown)}\n`);
    }
  });
  await conclude(checks, options);
}

/** Gives the check once it has ended. Stops it if the signal aborts first. */
async function follow(
  client: CoordinatorClient,
  started: TaskCheck,
  signal: AbortSignal,
): Promise<TaskCheck> {
  let [check, told, isConnected] = [started, 0, true];
  for (;;) {
    for (const line of check.progress.slice(told)) note(printable(`${check.taskId}: ${line}`));
    told = check.progress.length;
    if (check.status !== "running") return check;
    await sleep(POLL_MS, signal).catch(async (reason) => {
      await client.cancelCheck(check.id).catch((error) => note(printable(errorMessage(error))));
      throw reason;
    });
    try {
      [check, isConnected] = [await client.check(check.id), true];
    } catch (cause) {
      // An id that we were just given is no bad input.
      if (!(cause instanceof Unreachable)) throw new Error("The check was lost; run it again", { cause });
      if (isConnected) note(printable(`${errorMessage(cause)}; trying again until it is back`));
      isConnected = false;
    }
  }
}

async function writeScreen(client: CoordinatorClient, check: TaskCheck, out: string): Promise<string | null> {
  if (!check.firstScreen) return null;
  const path = resolve(
    pngName.test(out) ? out : join(out, `mishap-check-${fileName(check.taskId.slice(0, 200))}.png`),
  );
  await writeFile(path, await client.blob(check.firstScreen));
  return path;
}

async function conclude(checks: ShownCheck[], options: CheckOptions): Promise<void> {
  const named = (...statuses: TaskCheck["status"][]): string[] =>
    checks.filter(({ status }) => statuses.includes(status)).map(({ taskId }) => taskId);
  const failed = options.strict ? named("failed", "doubtful") : named("failed");
  const warned = options.strict ? 0 : named("doubtful").length;
  const unfinished = named("unfinished");
  const passed = checks.length - failed.length - unfinished.length;
  if (options.json || checks.length > 1)
    await printResult(
      options,
      { passed: passed === checks.length, checks },
      () =>
        `\n${passed} of ${checks.length} tasks passed${warned > 0 ? `, ${warned} of them with warnings` : ""}.`,
    );
  if (failed.length > 0) throw new CheckFailed(`The check failed for ${failed.join(", ")}`);
  if (unfinished.length > 0) throw new Error(`The check could not be finished for ${unfinished.join(", ")}`);
}
