import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { cacheFolder, type Environment, readEnvironment } from "@mishap/runtime/environment";
import { POLITE } from "@mishap/runtime/failures/backoff";
import { type Patience, waitOut } from "@mishap/runtime/failures/wait-out";
import { waitForLock } from "@mishap/runtime/lock-folder";
import { JobBlocked } from "@mishap/schemas/common/call-errors";
import { type CliAgent, type CliName, pinnedVersions } from "@mishap/schemas/episodes/cli-agent";
import { z } from "zod";
import type { Download, Platform, Workshop } from "./program.ts";
import { packagedPrograms } from "./program-of.ts";

/** Mishap's own desktop, on a machine like this one. */
export const usualPlatform: Platform = { arch: process.arch === "arm64" ? "arm64" : "x64", python: "3.11" };

export interface Archive {
  /** A tar file. It is not compressed, since each desktop would take seconds to undo that. */
  path: string;
  depth: number;
}

export interface Fetching extends Pick<Patience, "signal" | "patienceMs" | "giveUp"> {
  logger: { warn(message: string): void };
}

/** The installed agents that this machine has fetched. */
export class ProgramCache {
  readonly #folder: string;
  readonly #env: Environment;
  readonly #isOffline: boolean;

  constructor(env: Environment) {
    const { MISHAP_AGENTS_DIR, MISHAP_OFFLINE } = readEnvironment(env, {
      MISHAP_AGENTS_DIR: z.string().default(join(cacheFolder(env), "programs", "agents")),
      MISHAP_OFFLINE: z.stringbool().default(false),
    });
    this.#folder = resolve(MISHAP_AGENTS_DIR);
    this.#env = env;
    this.#isOffline = MISHAP_OFFLINE;
  }

  /**
   * Fetches once across processes, and whole or not at all. Throws `CallFailed` for a version that does not exist,
   * and `JobBlocked` if the operator must help.
   */
  async get(
    { name, version = pinnedVersions[name] }: Pick<CliAgent, "version"> & { name: CliName },
    platform: Platform,
    { logger, ...patience }: Fetching,
  ): Promise<Archive> {
    const download = packagedPrograms[name].download(version, platform);
    const archive = {
      path: join(this.#folder, `${name}-${version}-${download.key}.tar`),
      depth: download.depth,
    };
    if (existsSync(archive.path)) return archive;
    if (this.#isOffline) {
      const command = `mishap fetch ${name}@${version} --arch ${platform.arch} --python ${platform.python}`;
      throw new JobBlocked(
        `${archive.path} is missing, and MISHAP_OFFLINE is set. Get it with \`${command}\`, then resume the job`,
      );
    }
    const { signal, patienceMs, giveUp } = patience;
    const attempt = async (): Promise<void> => {
      await mkdir(this.#folder, { recursive: true });
      // One for all programs, since npm holds a whole package in memory.
      const lock = join(this.#folder, ".fetching");
      await using _lock = await waitForLock(lock, undefined, signal);
      if (existsSync(archive.path)) return;
      logger.warn(`Fetching ${name} ${version} into ${this.#folder}`);
      await this.#fetch(download, archive.path, join(lock, "work"), signal);
    };
    await waitOut(attempt, { signal, patienceMs, giveUp, pace: POLITE });
    return archive;
  }

  async #fetch(download: Download, path: string, folder: string, signal?: AbortSignal): Promise<void> {
    const discard = (): Promise<void> => rm(folder, { recursive: true, force: true });
    await discard();
    await mkdir(folder);
    try {
      const whole = join(folder, "program.tar");
      await download.fetch(whole, { folder, run: (argv) => this.#run(argv, folder, signal) });
      await using file = await open(whole);
      // Otherwise a power cut could leave a part of it under its final name.
      await file.sync();
      await rename(whole, path);
    } finally {
      await discard();
    }
  }

  async #run(argv: string[], cwd: string, signal?: AbortSignal): ReturnType<Workshop["run"]> {
    // It must not outlive this process, and so the lock.
    const child = spawn("setpriv", ["--pdeathsig", "KILL", ...argv], {
      cwd,
      env: { ...this.#env, TMPDIR: cwd },
      stdio: ["ignore", "pipe", "pipe"],
      signal,
      killSignal: "SIGKILL",
    });
    const [output, errors, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]).finally(() => signal?.throwIfAborted());
    if (code === 127) throw new JobBlocked(`The runner needs ${argv[0]} to fetch this agent. Install it`);
    return { code, output, errors };
  }
}
