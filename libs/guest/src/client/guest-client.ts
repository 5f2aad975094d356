import { z } from "zod";
import { GuestError } from "./guest-errors.ts";
import { type GuestAddress, GuestTransport, get, postFile, postForm, postJson } from "./guest-transport.ts";
import { CommandResult, DirectoryTree, Size } from "./stock-replies.ts";

export type Command = string | readonly string[];

export interface WindowMatch {
  /** The whole title must match, not just a part. */
  strict?: boolean;
  byClass?: boolean;
}

/** The guest itself stops a command after 120 s. */
const commandTimeoutMs = 150_000;
const probeTimeoutMs = 15_000;
const transferTimeoutMs = 600_000;
const maxFileBytes = 512 * 2 ** 20;
const pngSignature = Buffer.from("89504e470d0a1a0a", "hex");

/**
 * OSWorld's guest protocol. Reads are retried; whatever has an effect is sent once.
 * Every method throws `GuestUnreachable` without an answer and `GuestError` on a bad one.
 */
export class GuestClient {
  readonly #transport: GuestTransport;
  /** Mishap's own guest server has a route that does not disturb settling. */
  #probeRoute = "/mishap/probe";

  constructor(address: GuestAddress, signal: AbortSignal) {
    this.#transport = new GuestTransport(address, signal);
  }

  /** Waits for the command. A non-zero exit code is a result, not an error. */
  async execute(command: Command, { shell = false } = {}): Promise<CommandResult> {
    const call = { ...postJson("/execute", { command, shell }), timeoutMs: commandTimeoutMs };
    return (await this.#transport.sendOnce(call)).json(CommandResult);
  }

  /** Runs a short shell script, or a program, that only looks and so may be repeated. */
  async probe(command: Command): Promise<CommandResult> {
    const call = postJson(this.#probeRoute, { command, shell: typeof command === "string" });
    try {
      return (await this.#transport.sendWithRetries({ ...call, timeoutMs: probeTimeoutMs })).json(
        CommandResult,
      );
    } catch (error) {
      if (!(error instanceof GuestError && error.status === 404) || call.route === "/execute") throw error;
      this.#probeRoute = "/execute";
      return this.probe(command);
    }
  }

  async launch(command: Command, { shell = false } = {}): Promise<void> {
    await this.#transport.sendOnce(postJson("/setup/launch", { command, shell }));
  }

  async upload(path: string, content: Uint8Array): Promise<void> {
    const call = postFile("/setup/upload", path, content);
    await this.#transport.sendWithRetries({ ...call, timeoutMs: transferTimeoutMs });
  }

  /** Opens a file or program, and waits for its window. */
  async openFile(path: string): Promise<void> {
    await this.#transport.sendOnce({
      ...postJson("/setup/open_file", { path }),
      timeoutMs: transferTimeoutMs,
    });
  }

  activateWindow(name: string, match: WindowMatch = {}): Promise<void> {
    return this.#onWindow("/setup/activate_window", name, match);
  }

  closeWindow(name: string, match: WindowMatch = {}): Promise<void> {
    return this.#onWindow("/setup/close_window", name, match);
  }

  async changeWallpaper(path: string): Promise<void> {
    await this.#transport.sendOnce(postJson("/setup/change_wallpaper", { path }));
  }

  /** Null if there is no such file. */
  async readFile(path: string, { maxBytes = maxFileBytes } = {}): Promise<Buffer | null> {
    const call = { ...postForm("/file", { file_path: path }), timeoutMs: transferTimeoutMs, maxBytes };
    try {
      return (await this.#transport.sendWithRetries(call)).body;
    } catch (error) {
      if (error instanceof GuestError && error.status === 404) return null;
      throw error;
    }
  }

  async listDirectory(path: string): Promise<DirectoryTree> {
    const reply = await this.#transport.sendWithRetries(postJson("/list_directory", { path }));
    return reply.json(z.object({ directory_tree: DirectoryTree })).directory_tree;
  }

  /** A PNG that shows the pointer. */
  async screenshot(): Promise<Buffer> {
    const reply = await this.#transport.sendWithRetries(get("/screenshot"));
    if (!reply.body.subarray(0, pngSignature.length).equals(pngSignature)) throw reply.unusable("not a PNG");
    return reply.body;
  }

  /** The tree as XML. */
  async accessibilityTree(): Promise<string> {
    const reply = await this.#transport.sendWithRetries({
      ...get("/accessibility"),
      timeoutMs: commandTimeoutMs,
    });
    return reply.json(z.object({ AT: z.string() })).AT;
  }

  /** The text of the focused terminal; null if no terminal has the focus. */
  async terminalOutput(): Promise<string | null> {
    const reply = await this.#transport.sendWithRetries({ ...get("/terminal"), timeoutMs: commandTimeoutMs });
    return reply.json(z.object({ output: z.string().nullable() })).output;
  }

  async cursorPosition(): Promise<{ x: number; y: number }> {
    const reply = await this.#transport.sendWithRetries(get("/cursor_position"));
    const [x, y] = reply.json(z.tuple([z.number(), z.number()]));
    return { x, y };
  }

  async screenSize(): Promise<Size> {
    return (await this.#transport.sendWithRetries(postJson("/screen_size"))).json(Size);
  }

  async windowSize(appClassName: string): Promise<Size> {
    const call = postForm("/window_size", { app_class_name: appClassName });
    return (await this.#transport.sendWithRetries(call)).json(Size);
  }

  async wallpaper(): Promise<Buffer> {
    return (await this.#transport.sendWithRetries(postJson("/wallpaper"))).body;
  }

  async desktopPath(): Promise<string> {
    const reply = await this.#transport.sendWithRetries(postJson("/desktop_path"));
    return reply.json(z.object({ desktop_path: z.string() })).desktop_path;
  }

  async platform(): Promise<string> {
    return (await this.#transport.sendWithRetries(get("/platform"))).body.toString();
  }

  async startRecording(): Promise<void> {
    await this.#transport.sendOnce(postJson("/start_recording"));
  }

  /** An MP4 of the screen since `startRecording`. */
  async endRecording(): Promise<Buffer> {
    const call = { ...postJson("/end_recording"), timeoutMs: commandTimeoutMs, maxBytes: maxFileBytes };
    const reply = await this.#transport.sendOnce(call);
    if (reply.body.toString("latin1", 4, 8) !== "ftyp") throw reply.unusable("not an MP4");
    return reply.body;
  }

  async #onWindow(
    route: string,
    name: string,
    { strict = false, byClass = false }: WindowMatch,
  ): Promise<void> {
    await this.#transport.sendOnce(postJson(route, { window_name: name, strict, by_class: byClass }));
  }
}
