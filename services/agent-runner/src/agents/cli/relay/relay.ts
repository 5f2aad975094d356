import { GuestError } from "@mishap/guest/client/guest-errors";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import { z } from "zod";
import type { Launch } from "../programs/program.ts";
import { HeldRequest, type Part } from "./held-request.ts";
import type { RelayLink } from "./relay-link.ts";

/** Each holds its body in the runner's memory. */
const MAX_OPEN_REQUESTS = 64;

const Exit = z.object({
  type: z.literal("exit"),
  code: z.int().describe("128 plus its number after a signal"),
  output: z.string().max(10_000).describe("The end of both streams"),
});
export type Exit = z.infer<typeof Exit>;

const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("request"),
    id: z.int(),
    method: z.string(),
    path: z.string(),
    headers: z.record(z.string(), z.string()),
    body: z.string().transform((text) => Buffer.from(text, "base64").toString()),
  }),
  z.object({ type: z.literal("closed"), id: z.int(), delivered: z.boolean() }),
  Exit,
]);

type Order = ({ type: "launch" } & Launch) | { type: "stop" } | ({ type: "part"; id: number } & Part);

export interface RelayListener {
  onRequest(request: HeldRequest): void;
  onExit(exit: Exit): void;
  /** It is no longer busy. */
  onQuiet(): void;
  /** The relay or the guest is gone, and nothing more will be heard. */
  onLoss(error: unknown): void;
}

/** The runner's end of `relay.py`. It never throws: whatever goes wrong comes to `onLoss`. */
export class Relay implements Disposable {
  /** The provider's address, as the program sees it. */
  readonly url: string;
  readonly #link: RelayLink;
  readonly #listener: RelayListener;
  readonly #open = new Map<number, HeldRequest>();
  #programRuns = false;
  #isListening = false;
  #isClosed = false;

  constructor(link: RelayLink, listener: RelayListener) {
    this.url = `http://127.0.0.1:${link.port}`;
    this.#link = link;
    this.#listener = listener;
  }

  /** Whether more is to be heard. On OSWorld's server each read is a process, which must not pass for the agent's. */
  get isBusy(): boolean {
    return !this.#isClosed && (this.#programRuns || this.#open.size > 0);
  }

  launch(launch: Launch): void {
    this.#programRuns = true;
    this.#order({ type: "launch", ...launch });
    if (!this.#isListening) this.#listen().catch((error) => this.#lose(error));
  }

  /** Kills the program, and hangs up on whatever asks from now on. */
  stop(): void {
    this.#order({ type: "stop" });
  }

  [Symbol.dispose](): void {
    this.#isClosed = true;
    for (const request of this.#open.values()) request.close(false);
  }

  async #listen(): Promise<void> {
    this.#isListening = true;
    while (this.isBusy) for (const line of await this.#link.read()) if (!this.#isClosed) this.#hear(line);
    this.#isListening = false;
    this.#listener.onQuiet();
  }

  #hear(line: string): void {
    const event = readEvent(line);
    if (event.type === "exit") {
      this.#programRuns = false;
      this.#listener.onExit(event);
    } else if (event.type === "closed") {
      this.#open.get(event.id)?.close(event.delivered);
      this.#open.delete(event.id);
    } else {
      const { type, id, ...http } = event;
      if (this.#open.has(id) || this.#open.size === MAX_OPEN_REQUESTS)
        throw new CallFailed(`The program has more than ${MAX_OPEN_REQUESTS} requests open at once`);
      const request = new HeldRequest(http, (part) => this.#order({ type: "part", id, ...part }));
      this.#open.set(id, request);
      this.#listener.onRequest(request);
    }
  }

  #order(order: Order): void {
    if (this.#isClosed) return;
    this.#link.write(JSON.stringify(order)).catch((error) => this.#lose(error));
  }

  #lose(error: unknown): void {
    if (!this.#isClosed) this.#listener.onLoss(error);
    this[Symbol.dispose]();
  }
}

/** The relay runs as the guest's user, so the agent could speak in its place. */
function readEvent(line: string): z.infer<typeof Event> {
  try {
    return Event.parse(JSON.parse(line));
  } catch {
    throw new GuestError("What the relay sent is unusable", 200);
  }
}
