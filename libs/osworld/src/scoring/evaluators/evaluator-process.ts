import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Duplex, Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { AwakeTimer } from "@mishap/runtime/awake-clock";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import { limitBytes, TooLarge } from "@mishap/runtime/network/limit-bytes";
import { repeat } from "@mishap/runtime/repeat";
import { Unscorable } from "../metric.ts";

const MIB = 2 ** 20;
const program = fileURLToPath(new URL("confined/start.py", import.meta.url));
const RUNNER_SOCKET = 3;
const WATCH_MS = 100;
const KEPT_ERROR_CHARS = 2000;

export const DEFAULT_LIMITS = {
  seconds: 300,
  /** Beyond what the libraries take. Two that run at once must leave a container room for its runner. */
  memoryMib: Math.floor(Math.min(3072, (process.constrainedMemory() || Infinity) / 4 / MIB)),
  fileMib: 512,
  writtenMib: 2048,
  messagesMib: 8,
  threads: 64,
};
export type Limits = typeof DEFAULT_LIMITS;

/** Each would start a thread for every core. */
const ONE_THREAD = { OPENBLAS_NUM_THREADS: "1", OPENCV_FOR_THREADS_NUM: "1", OPENCV_FFMPEG_THREADS: "1" };

/** The confined Python that runs OSWorld's evaluators. Nothing that it starts or writes outlasts it. */
export class EvaluatorProcess implements AsyncDisposable {
  /** What Playwright's driver takes for its connections to Chrome. */
  readonly browserSockets: Duplex[];
  readonly #child: ChildProcess;
  readonly #socket: Duplex;
  readonly #lines: AsyncIterator<string>;
  readonly #closed: Promise<unknown>;
  readonly #limits: Limits;
  readonly #resources = new AsyncDisposableStack();
  readonly #ending = new AbortController();
  #scratch: AsyncDisposable | undefined;
  #said = "";

  /** Throws `Unscorable`, so that a full disk costs a score and not the episode. */
  static async start(
    installation: string,
    browserSockets: number,
    limits: Limits,
    logger: Logger,
  ): Promise<EvaluatorProcess> {
    await using resources = new AsyncDisposableStack();
    try {
      const scratch = await mkdtemp(join(tmpdir(), "mishap-scoring-"));
      resources.defer(() =>
        rm(scratch, { recursive: true }).catch((err) =>
          logger.warn({ err }, "scratch folder was not removed"),
        ),
      );
      const started = new EvaluatorProcess(installation, scratch, browserSockets, limits);
      started.#scratch = resources.move();
      return started;
    } catch (error) {
      throw new Unscorable(`OSWorld's evaluator could not start: ${errorMessage(error)}`);
    }
  }

  private constructor(installation: string, path: string, browserSockets: number, limits: Limits) {
    const extra = Array.from({ length: browserSockets }, (_, at) => RUNNER_SOCKET + 1 + at);
    const settings = {
      memory_bytes: limits.memoryMib * MIB,
      file_bytes: limits.fileMib * MIB,
      browser_sockets: extra,
      time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    };
    this.#limits = limits;
    this.#child = spawn(join(installation, "bin/python"), ["-I", program, JSON.stringify(settings)], {
      cwd: path,
      env: { HOME: path, TMPDIR: path, LC_ALL: "C.UTF-8", ...ONE_THREAD },
      stdio: ["ignore", "ignore", "pipe", "pipe", ...extra.map(() => "pipe" as const)],
      detached: true,
    });
    this.#closed = this.#awaitEnd().catch((error) => this.#fail(`could not start: ${error.message}`));
    this.#child.stderr?.setEncoding("utf8").on("data", (text) => {
      this.#said = (this.#said + text).slice(-KEPT_ERROR_CHARS);
    });
    const sockets = this.#child.stdio.slice(RUNNER_SOCKET) as Duplex[];
    // Its end is told by the end of its messages.
    for (const socket of sockets) socket.on("error", () => {});
    [this.#socket, this.browserSockets] = [sockets[0] as Duplex, sockets.slice(1)];
    const input = Readable.from(limitBytes(this.#socket, limits.messagesMib * MIB));
    this.#lines = createInterface({ input })[Symbol.asyncIterator]();

    this.#resources.defer(async () => {
      this.end(new Error("The scoring is over"));
      await this.#closed;
      for (const socket of sockets) socket.destroy();
    });
    this.#resources.use(
      new AwakeTimer(limits.seconds * 1000, () => this.#fail(`took more than ${limits.seconds} s`)),
    );
    // Its files in /proc go when it does.
    this.#resources.defer(
      repeat(
        WATCH_MS,
        () => this.#checkUse(),
        () => {},
      ).stop,
    );
  }

  tell(message: object, body?: Buffer): void {
    this.#socket.write(`${JSON.stringify(message)}\n`);
    if (body) this.#socket.write(body);
  }

  /** Its next line. Throws what ended it, which is `Unscorable` unless `end` was told otherwise. */
  async hear(): Promise<string> {
    const line = await this.#lines.next().catch((error) => {
      if (error instanceof TooLarge) this.#fail(`said more than ${this.#limits.messagesMib} MiB`);
      return { done: true, value: "" };
    });
    if (line.done) {
      await this.#closed;
      const lastWords =
        this.#child.signalCode ?? this.#said.trim().split("\n").at(-1)?.slice(0, 500).toWellFormed();
      this.#fail(`ended without a score: ${lastWords || `exit code ${this.#child.exitCode}`}`);
    }
    this.#ending.signal.throwIfAborted();
    return line.value;
  }

  /** The first reason stands. */
  end(reason: unknown): void {
    if (this.#ending.signal.aborted) return;
    this.#ending.abort(reason);
    this.#kill();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await using _scratch = this.#scratch;
    await this.#resources.disposeAsync();
  }

  async #awaitEnd(): Promise<void> {
    await once(this.#child, "exit");
    // The driver shares its error output.
    this.#kill();
    if (this.#child.stderr) await finished(this.#child.stderr);
  }

  #kill(): void {
    try {
      if (this.#child.pid) process.kill(-this.#child.pid, "SIGKILL");
    } catch {
      // All have ended by themselves.
    }
  }

  #fail(how: string): void {
    this.end(new Unscorable(`OSWorld's evaluator ${how}`));
  }

  /** The kernel has no limit on these for one process. */
  async #checkUse(): Promise<void> {
    const { threads, writtenMib } = this.#limits;
    const figure = async (file: string, name: string): Promise<number> => {
      const table = await readFile(`/proc/${this.#child.pid}/${file}`, "utf8");
      return Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(table)?.[1]);
    };
    if ((await figure("status", "Threads")) > threads) this.#fail(`started more than ${threads} threads`);
    if ((await figure("io", "wchar")) > writtenMib * MIB) this.#fail(`wrote more than ${writtenMib} MiB`);
  }
}
