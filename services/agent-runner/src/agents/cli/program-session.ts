import type { Exchange, Gateway, RequestReading, Served } from "@mishap/models/gateway/exchange";
import { AwakeTimer } from "@mishap/runtime/awake-clock";
import { CallLog } from "./call-log.ts";
import type { Launch, Program } from "./programs/program.ts";
import type { HeldRequest } from "./relay/held-request.ts";
import { type Exit, Relay } from "./relay/relay.ts";
import { RelayGone, type RelayLink } from "./relay/relay-link.ts";

/** Requests that are paid for and give no step: so many, and so many more with each step. */
const SIDE_CALLS = { atFirst: 10, perStep: 3 };
/** A process that is killed is gone at once, unless the desktop hangs. */
const KILL_MS = 10_000;

/** A request whose reply will be a step. */
export interface TurnRequest {
  held: HeldRequest;
  reading: RequestReading;
  serve: Exchange["serve"];
}

/** Why no further step will come. */
export type Halt =
  | { cause: "exit"; exit: Exit }
  | { cause: "idle"; seconds: number }
  | { cause: "side calls"; count: number }
  | { cause: "relay gone" };

/** A program in its desktop. Side calls are served as they come, and the agent's turns wait to be taken. */
export class ProgramSession implements AsyncDisposable {
  /** Oldest first. */
  readonly waiting: TurnRequest[] = [];
  readonly calls: CallLog;
  halt: Halt | undefined;
  /** Absent while the program runs. */
  exit: Exit | undefined;
  readonly #relay: Relay;
  readonly #program: Program;
  readonly #gateway: Gateway;
  readonly #idleMs: number;
  readonly #sideCalls = new Set<Promise<void>>();
  #hasTools = false;
  #sideCallCount = 0;
  #sideCallLimit = SIDE_CALLS.atFirst;
  #failure: { error: unknown } | undefined;
  #change = Promise.withResolvers<void>();

  constructor(link: RelayLink, program: Program, gateway: Gateway, idleMs: number) {
    this.#program = program;
    this.calls = new CallLog(program);
    this.#gateway = gateway;
    this.#idleMs = idleMs;
    this.#relay = new Relay(link, {
      onRequest: (held) => this.#sort(held),
      onExit: (exit) => {
        this.exit = exit;
        this.#haltWith({ cause: "exit", exit });
      },
      onQuiet: () => this.#notify(),
      onLoss: (error) =>
        error instanceof RelayGone ? this.#haltWith({ cause: "relay gone" }) : this.#fail(error),
    });
  }

  get gatewayUrl(): string {
    return this.#relay.url;
  }

  launch(launch: Launch): void {
    this.halt = this.exit = undefined;
    this.waiting.length = 0;
    this.#relay.launch(launch);
  }

  /** The program is idle if, for too long, it neither asks for anything nor waits for its model. */
  async until(isMet: () => boolean): Promise<void> {
    while (!this.#failure && !this.halt && !isMet()) {
      const idle = () => this.#haltWith({ cause: "idle", seconds: this.#idleMs / 1000 });
      using _timer = this.#sideCalls.size === 0 ? new AwakeTimer(this.#idleMs, idle) : undefined;
      await this.#change.promise;
    }
    if (this.#failure) throw this.#failure.error;
  }

  /** The same, but it gives up after `ms`. */
  async briefly(isMet: () => boolean, ms: number): Promise<void> {
    using limit = this.#limit(ms);
    await this.until(() => limit.hasPassed() || isMet());
  }

  /** Asks the model. A request that is turned down is answered here, and the program may try another. */
  async serve(request: TurnRequest): Promise<Served> {
    const served = await request.serve();
    if (served.reply) this.#sideCallLimit += SIDE_CALLS.perStep;
    else if (this.#admitSideCall()) await request.held.answer(served);
    return served;
  }

  /** Kills the program if it still runs, and sees what has been asked for paid. It may be called again. */
  async stop(): Promise<void> {
    if (this.#relay.isBusy) this.#relay.stop();
    using limit = this.#limit(KILL_MS);
    while (this.#relay.isBusy && !limit.hasPassed()) await this.#change.promise;
    await Promise.all(this.#sideCalls);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#relay[Symbol.dispose]();
    await Promise.all(this.#sideCalls);
  }

  #sort(held: HeldRequest): void {
    if (this.halt) return;
    const exchange = this.#gateway(held.http);
    const { request: reading, keepAlive } = exchange;
    const serve = () => exchange.serve();
    held.keepAlive(keepAlive);
    const answer = () =>
      serve().then(
        (served) => void held.answer(served),
        (error) => this.#fail(error),
      );
    // A look-up is free, and no sign of life: a program could go on with them for ever.
    if (!reading) return void answer();
    // A request for a summary may be the only one to hold a result.
    this.calls.noteResults(reading);
    if (this.#isTurn(reading, held)) this.waiting.push({ held, reading, serve });
    else if (this.#admitSideCall()) {
      const call: Promise<void> = answer().finally(() => {
        this.#sideCalls.delete(call);
        this.#notify();
      });
      this.#sideCalls.add(call);
    }
    this.#notify();
  }

  /** A program that works through tools does not leave them out of a turn. */
  #isTurn({ tools }: RequestReading, { http }: HeldRequest): boolean {
    this.#hasTools ||= tools.length > 0;
    return this.#program.isTurn(tools, http.headers) && (tools.length > 0 || !this.#hasTools);
  }

  #admitSideCall(): boolean {
    const isAdmitted = this.#sideCallCount < this.#sideCallLimit;
    if (isAdmitted) this.#sideCallCount++;
    else this.#haltWith({ cause: "side calls", count: this.#sideCallCount });
    return isAdmitted;
  }

  #limit(ms: number): Disposable & { hasPassed(): boolean } {
    let hasPassed = false;
    const timer = new AwakeTimer(ms, () => {
      hasPassed = true;
      this.#notify();
    });
    return { hasPassed: () => hasPassed, [Symbol.dispose]: () => timer[Symbol.dispose]() };
  }

  #haltWith(halt: Halt): void {
    this.halt ??= halt;
    this.#notify();
  }

  #fail(error: unknown): void {
    this.#failure ??= { error };
    this.#notify();
  }

  #notify(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }
}
