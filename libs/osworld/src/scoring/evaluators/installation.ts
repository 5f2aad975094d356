import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, rm } from "node:fs/promises";
import { isAbsolute, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { aborted } from "node:util";
import { awakeNow } from "@mishap/runtime/awake-clock";
import { cacheFolder, type Environment, readEnvironment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import { waitForLock } from "@mishap/runtime/lock-folder";
import { sha256 } from "@mishap/runtime/sha256";
import { z } from "zod";
import { Unscorable } from "../metric.ts";

const requirements = await readFile(new URL("requirements.txt", import.meta.url), "utf8");
const script = fileURLToPath(new URL("install.sh", import.meta.url));

const INSTALL_SECONDS = 1800;
/** Until then, a failure stands for every episode, so that each does not wait for it again. */
const RETRY_AFTER_MS = 600_000;
const REMEDY = "Run `mishap setup --evaluators` on the runner's machine, or see docs/scoring.md";

/** What finds Python and the package mirrors. Packages run code as they are built, and must see no key. */
const forInstaller =
  /^(PATH|HOME|TMPDIR|LANG|(PIP|PYENV|CONDA|MAMBA|XDG|SSL)_\w+|CONDARC|\w+_(PROXY|CA_BUNDLE))$/i;

const Setting = z
  .string()
  .default("auto")
  .refine((it) => it === "auto" || it === "off" || isAbsolute(it), "expected auto, off or an absolute path");

type Note = (message: string) => void;

/** Where OSWorld's evaluators are, or why they cannot be had. */
export class EvaluatorInstallation {
  readonly folder: string;
  readonly #env: Environment;
  readonly #setting: string;
  readonly #isOffline: boolean;
  #attempt: Promise<void> | undefined;
  #failure: { reason: string; at: number } | undefined;

  constructor(env: Environment) {
    const { MISHAP_EVALUATORS, MISHAP_OFFLINE } = readEnvironment(env, {
      MISHAP_EVALUATORS: Setting,
      MISHAP_OFFLINE: z.stringbool().default(false),
    });
    const name = `osworld-evaluators-${sha256(requirements).slice(0, 12)}`;
    this.folder = isAbsolute(MISHAP_EVALUATORS)
      ? MISHAP_EVALUATORS
      : resolve(cacheFolder(env), "programs", name);
    this.#env = Object.fromEntries(Object.entries(env).filter(([name]) => forInstaller.test(name)));
    this.#setting = MISHAP_EVALUATORS;
    this.#isOffline = MISHAP_OFFLINE;
  }

  /** Installs them if that is needed and allowed. A failure is kept for `whyUnavailable`, and not thrown. */
  async prepare(note: Note, signal: AbortSignal): Promise<void> {
    if (this.#setting !== "auto" || this.#isOffline) return;
    if (this.#failure && awakeNow() - this.#failure.at < RETRY_AFTER_MS) return;
    this.#attempt ??= this.install(note)
      .catch((error) => {
        this.#failure = { reason: errorMessage(error), at: awakeNow() };
        note(`${this.#failure.reason}. Tasks that need them are played and judged, but not scored`);
      })
      .finally(() => {
        this.#attempt = undefined;
      });
    // It goes on for the episodes that follow.
    await Promise.race([this.#attempt, aborted(signal, this.#attempt)]);
    signal.throwIfAborted();
  }

  /** Once across processes, and whole or not at all. Throws `Unscorable`. */
  async install(note: Note): Promise<void> {
    if (await this.#isInstalled()) return;
    if (isAbsolute(this.#setting)) throw new Unscorable(await this.whyUnavailable());
    try {
      const onWait = (): void => note("Waiting for another Mishap process to install OSWorld's evaluators");
      await using _lock = await waitForLock(`${this.folder}.lock`, onWait);
      if (await this.#isInstalled()) return;
      note(`Installing OSWorld's evaluators from PyPI, once: 1.1 GB in ${this.folder}`);
      await this.#runInstaller();
      note("OSWorld's evaluators are installed");
    } catch (error) {
      throw new Unscorable(`OSWorld's evaluators could not be installed: ${errorMessage(error)}`);
    }
  }

  async whyUnavailable(): Promise<string | undefined> {
    if (this.#setting === "off") return "OSWorld's evaluators are switched off, by MISHAP_EVALUATORS=off";
    if (await this.#isInstalled()) return undefined;
    if (this.#setting !== "auto") {
      return `MISHAP_EVALUATORS names ${this.folder}, which does not hold this release's evaluators. See docs/scoring.md`;
    }
    const absent = `OSWorld's evaluators are not installed${this.#isOffline ? ", and MISHAP_OFFLINE is set" : ""}`;
    return `${this.#failure?.reason ?? absent}. ${REMEDY}`;
  }

  async #isInstalled(): Promise<boolean> {
    return (await readFile(join(this.folder, "installed.txt"), "utf8").catch(() => "")) === requirements;
  }

  async #runInstaller(): Promise<void> {
    const discard = (): Promise<void> => rm(this.folder, { recursive: true, force: true });
    await discard();
    // When this process dies, the kernel tells `timeout`, which then ends all that the script has started.
    const command = ["--pdeathsig", "TERM", "timeout", String(INSTALL_SECONDS), "sh", script, this.folder];
    const child = spawn("setpriv", command, { env: this.#env, stdio: ["ignore", "ignore", "pipe"] });
    const [said, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
    if (code === 0) return;
    await discard();
    const lastLine = said.trim().split("\n").at(-1)?.slice(0, 500);
    throw new Error(
      code === 124 ? `it took more than ${INSTALL_SECONDS} s` : lastLine || `exit code ${code}`,
    );
  }
}
