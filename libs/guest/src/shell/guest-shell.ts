import { randomUUID } from "node:crypto";
import type { ActionOutcome } from "@mishap/schemas/episodes/action";
import { z } from "zod";
import { bundlePackages } from "../client/bundle-packages.ts";
import type { GuestClient } from "../client/guest-client.ts";
import type { GuestControls } from "../client/guest-controls.ts";
import { ActionFailed } from "../client/guest-errors.ts";
import { lastLine } from "../client/stock-replies.ts";

export const DEFAULT_COMMAND_SECONDS = 120;
/** What fits, in base64, among the arguments that Linux allows a program. */
const maxRequestBytes = 1_000_000;
/** Well within the 120 s after which a guest's server gives a request up. */
const waitSeconds = 60;
/** The agent may end the program through which we wait. */
const spareWaits = 3;

const Answer = z.union([
  z.enum(["running", "unknown"]),
  z.object({
    // A guest could falsify its answer, and some APIs refuse NUL.
    output: z.string().transform((text) => text.slice(0, 20_000).toWellFormed().replaceAll("\0", "\uFFFD")),
    exitCode: z.int().nullable().describe("Null if it was stopped at the limit"),
    wasRewound: z.boolean(),
  }),
]);
type Answer = z.infer<typeof Answer>;

const rewound = "[The shell ended. The next has the folder and variables from before this command.]";
const startsAfresh = "The next command starts in the home folder, without your variables and functions";

/** An agent's bash, which keeps its folder, variables and functions. See `shell_keeper`. */
export class GuestShell {
  readonly #guest: GuestClient;
  readonly #controls: GuestControls;
  readonly #terms: { password: string; limitSeconds: number };
  #socket: string | undefined;

  constructor(guest: GuestClient, controls: GuestControls, password: string, limitSeconds: number) {
    this.#guest = guest;
    this.#controls = controls;
    this.#terms = { password, limitSeconds };
  }

  /**
   * Sends the command once, and waits for it. It has an `error` if it was not seen to its end.
   * Throws `ActionFailed` if it was not run.
   */
  async run(command: string): Promise<ActionOutcome & { output: string }> {
    if (command.includes("\0")) throw new ActionFailed("A command cannot hold the character NUL");
    const { limitSeconds } = this.#terms;
    const waiting = { id: randomUUID(), waitSeconds };
    const request = { ...waiting, ...this.#terms, command: command.toWellFormed() };
    if (Buffer.byteLength(JSON.stringify(request)) > maxRequestBytes)
      throw new ActionFailed("The command is longer than 1 MB");

    this.#socket ??= await this.#start();
    const socket = this.#socket;
    let answer = await this.#ask(socket, request);
    if (answer === null) {
      // Run in another folder, or with an empty variable, it could do what the agent never meant.
      this.#socket = undefined;
      throw new ActionFailed(`Not run, because the shell was lost. ${startsAfresh}`);
    }
    for (let left = limitSeconds / waitSeconds + spareWaits; answer === "running" && left > 0; left--)
      answer = await this.#ask(socket, waiting);

    if (answer === "unknown") throw new ActionFailed("The command did not reach the shell");
    if (answer === null || answer === "running") {
      this.#socket = undefined;
      return { output: "", exitCode: null, error: `The shell was lost while it ran this. ${startsAfresh}` };
    }
    const { output, exitCode, wasRewound } = answer;
    return {
      output: wasRewound ? `${output}${/[^\n]$/.test(output) ? "\n" : ""}${rewound}\n` : output,
      exitCode,
      error: exitCode === null ? `The command was stopped, because it ran for ${limitSeconds} s` : null,
    };
  }

  /** As a probe, so that it is none of the agent's commands. */
  async #start(): Promise<string> {
    const socket = `mishap-shell-${randomUUID()}`;
    const packages = ["shell_keeper", "../activity/process_survey"].map(
      (name) => new URL(name, import.meta.url),
    );
    const started = await this.#guest.probe(
      bundlePackages(packages, `from shell_keeper.daemon import keep; keep("${socket}")`),
    );
    if (started.returncode !== 0) throw new ActionFailed(`The shell did not start: ${lastLine(started)}`);
    return socket;
  }

  /** Null if the keeper has gone. An answer that was cut off says nothing, so the command may still run. */
  async #ask(socket: string, request: object): Promise<Answer | null> {
    const text = await this.#controls.relay(socket, JSON.stringify(request));
    if (text === null) return null;
    try {
      return Answer.parse(JSON.parse(text));
    } catch {
      return "running";
    }
  }
}
