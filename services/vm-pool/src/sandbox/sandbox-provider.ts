import { cp } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import type { DesktopOffer } from "@mishap/schemas/tasks/desktop-offer";
import { type Provider, ProviderUnavailable, type RunningDesktop } from "../provider.ts";
import { desktopFile } from "./desktop-files.ts";
import { diagnoseHost } from "./diagnose-host.ts";
import { ensureDesktopImage } from "./ensure-desktop-image.ts";
import { requireProgram } from "./find-program.ts";
import { imageApps } from "./image-recipe.ts";
import { markImageUsed, pruneImages } from "./prune-images.ts";
import { claimReplicaFolder, desktopPrefix, desktopsFolder, type ReplicaFolder } from "./replica-folder.ts";
import { type SandboxLimits, sandboxLimits } from "./sandbox-limits.ts";
import { makeReadable } from "./shared-folder.ts";
import { type SandboxParts, startSandbox } from "./start-sandbox.ts";

/** Desktops in containers on this machine. */
export class SandboxProvider implements Provider {
  readonly offer: DesktopOffer;
  readonly cap: number;
  readonly shared = false;
  readonly #env: Environment;
  readonly #limits: SandboxLimits;
  readonly #folder: ReplicaFolder;
  readonly #logger: Logger;
  #parts: Promise<SandboxParts> | undefined;
  #pruning: Promise<void> | undefined;
  #started = 0;

  static async open(env: Environment, cap: number, logger: Logger): Promise<SandboxProvider> {
    const limits = sandboxLimits(env);
    return new SandboxProvider(
      env,
      cap,
      limits,
      await claimReplicaFolder(desktopsFolder(env), logger),
      logger,
    );
  }

  private constructor(
    env: Environment,
    cap: number,
    limits: SandboxLimits,
    folder: ReplicaFolder,
    logger: Logger,
  ) {
    this.offer = { provider: "sandbox", network: false, apps: imageApps(env) };
    this.cap = cap;
    this.#env = env;
    this.#limits = limits;
    this.#folder = folder;
    this.#logger = logger;
  }

  async start(signal: AbortSignal): Promise<RunningDesktop> {
    this.#parts ??= this.#prepare(signal).catch((error) => {
      this.#parts = undefined;
      throw new ProviderUnavailable(`Sandbox desktops cannot run here. ${errorMessage(error)}`);
    });
    const folder = join(this.#folder.path, `${desktopPrefix}${++this.#started}`);
    const parts = await this.#parts;
    await markImageUsed(dirname(parts.image));
    this.#pruning ??= pruneImages(dirname(dirname(parts.image))).catch((err) =>
      this.#logger.warn({ err }, "old images were not removed"),
    );
    return startSandbox(folder, parts, this.#limits, signal);
  }

  async close(): Promise<void> {
    await Promise.all([this.#pruning, this.#folder.remove()]);
  }

  async #prepare(signal: AbortSignal): Promise<SandboxParts> {
    const problem = (await diagnoseHost(this.#env)).find(({ ok }) => !ok);
    if (problem) throw new Error(`${problem.detail}. ${problem.fix}`);
    const image = await ensureDesktopImage(this.#env, (line) => this.#logger.info(line), signal);

    const [session, reader] = [join(this.#folder.path, "session"), join(this.#folder.path, "reader")];
    await copyForGuest("session", session);
    await copyForGuest("guest/mishap_guest", join(session, "mishap_guest"));
    await copyForGuest("host/layer_reader", reader);
    return { image: image.root, session, reader, runc: requireProgram("runc", this.#env) };
  }
}

async function copyForGuest(source: string, target: string): Promise<void> {
  await cp(desktopFile(source), target, {
    recursive: true,
    filter: (path) => basename(path) !== "__pycache__",
  });
  await makeReadable(target);
}
