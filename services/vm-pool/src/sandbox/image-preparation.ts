import { dirname, join } from "node:path";
import type { Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import { sleep } from "@mishap/runtime/sleep";
import type { DesktopImage } from "@mishap/schemas/tasks/desktop-image";
import { ProviderUnavailable } from "../provider.ts";
import { compilePython } from "./compile-python.ts";
import { copyDesktopFiles } from "./copy-desktop-files.ts";
import { diagnoseHost } from "./diagnose-host.ts";
import { buildNotices, ensureDesktopImage, findDesktopImage } from "./ensure-desktop-image.ts";
import { requireProgram } from "./find-program.ts";
import { markImageUsed } from "./prune-images.ts";
import type { SandboxParts } from "./start-sandbox.ts";

const holdMs = 2000;

const failures: Record<DesktopImage, string> = {
  default: "Sandbox desktops cannot run here.",
  apps: "The larger desktop image cannot be used. With MISHAP_SANDBOX_IMAGE=default, only the tasks that need it are left out.",
};

/** Gets one image, and what goes with it, ready for sandboxes. A failed attempt is made again when next asked for. */
export class ImagePreparation {
  readonly #name: DesktopImage;
  readonly #folder: string;
  readonly #env: Environment;
  readonly #logger: Logger;
  readonly #closing = new AbortController();
  #parts: Promise<SandboxParts> | undefined;
  #progress: string[] = [];
  /** Once it is built. */
  #root: string | undefined;

  constructor(name: DesktopImage, folder: string, env: Environment, logger: Logger) {
    this.#name = name;
    this.#folder = folder;
    this.#env = env;
    this.#logger = logger;
  }

  parts(): Promise<SandboxParts> {
    this.#parts ??= this.#prepare().catch((error) => {
      this.#parts = undefined;
      this.#progress = [];
      throw new ProviderUnavailable(`${failures[this.#name]} ${errorMessage(error)}`);
    });
    return this.#parts;
  }

  async buildProgress(build: boolean): Promise<string[] | undefined> {
    this.#root ??= await findDesktopImage(this.#env, this.#name);
    // Else the first desktop of the other image could prune this one from under a job that counts on it.
    if (this.#root) await markImageUsed(dirname(this.#root));
    if (build && !this.#root) await Promise.race([this.parts(), sleep(holdMs)]);
    return this.#root ? undefined : [...new Set([buildNotices[this.#name], ...this.#progress])];
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#parts?.catch(() => {});
  }

  async #prepare(): Promise<SandboxParts> {
    const problem = (await diagnoseHost(this.#env)).find(({ ok }) => !ok);
    if (problem) throw new Error(`${problem.detail}. ${problem.fix}`);
    const onProgress = (line: string): void => {
      this.#logger.info(line);
      this.#progress.push(line);
    };
    const image = await ensureDesktopImage(this.#env, onProgress, this.#closing.signal, this.#name);
    this.#root = image;
    const session = join(this.#folder, `session-${this.#name}`);
    await copyDesktopFiles(session);
    const reader = join(this.#folder, `reader-${this.#name}.zip`);
    await compilePython(image, session, reader);
    return { name: this.#name, image, session, reader, runc: requireProgram("runc", this.#env) };
  }
}
