import { setImmediate, setTimeout } from "node:timers/promises";
import { errorMessage } from "@mishap/runtime/error-message";
import { willMend } from "@mishap/runtime/failures/failure-kind";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import type { Logger } from "@mishap/runtime/logger";
import { activeTraceparent, inSpan, underTraceparent } from "@mishap/runtime/tracing/spans";
import { CallInterrupted, Outage } from "@mishap/schemas/common/call-errors";
import type { InputOf, OutputOf, RequestContract } from "@mishap/schemas/subjects/contract";
import { type Msg, type NatsConnection, RequestError } from "@nats-io/transport-node";
import type { Codec } from "./codec.ts";
import type { RunningService } from "./service.ts";
import { traceHeaders, traceparentOf } from "./trace-headers.ts";

/** Nobody answered in time. The request may or may not have been carried out. */
export class ServiceUnreachable extends Outage {
  override name = "ServiceUnreachable";
}

/** No service is subscribed to the subject, so the request was not carried out. */
export class NobodyListens extends ServiceUnreachable {}

/** The service answered with an error. */
export class RequestFailed extends Error {
  override name = "RequestFailed";
  /** The service's database is away or full, say, and nothing is wrong with the request. */
  readonly willMend: boolean;

  constructor(message: string, willMend = false) {
    super(message);
    this.willMend = willMend;
  }
}

export interface RequestOptions {
  replica?: string;
  timeoutMs?: number;
}

const DRAIN_MS = 1000;
/** An error that nothing foresees may still be chance. */
const TRIES_OF_A_FAILING_HANDLER = 5;

type Reply = { output: unknown } | { error: string; willMend?: boolean };

/** Typed request and reply over plain NATS. */
export class Requests {
  readonly #connection: NatsConnection;
  readonly #codec: Codec;
  readonly #logger: Logger;
  readonly #unanswered = new Set<(error: Error) => void>();

  constructor(connection: NatsConnection, codec: Codec, logger: Logger) {
    this.#connection = connection;
    this.#codec = codec;
    this.#logger = logger;
    void this.#failOnReconnection();
  }

  async send<C extends RequestContract>(
    contract: C,
    input: InputOf<C>,
    { replica, timeoutMs = 10_000 }: RequestOptions = {},
  ): Promise<OutputOf<C>> {
    const subject = address(contract, replica);
    const payload = await this.#codec.encode(input);
    await nextTurn();
    const { promise: answer, resolve, reject } = Promise.withResolvers<Msg>();
    this.#unanswered.add(reject);
    this.#connection
      .request(subject, payload, { timeout: timeoutMs, headers: traceHeaders(activeTraceparent()) })
      .then(resolve, reject);
    const message = await answer
      .finally(() => this.#unanswered.delete(reject))
      .catch(async (cause) => {
        const isUnheard = cause instanceof RequestError && cause.isNoResponders();
        if (isUnheard) await this.#codec.discard(payload);
        throw new (isUnheard ? NobodyListens : ServiceUnreachable)(`No answer on ${subject}`, { cause });
      });
    const reply = (await this.#codec.decode(message.data)) as Reply;
    if ("error" in reply) throw new RequestFailed(`${subject}: ${reply.error}`, reply.willMend);
    return contract.output.parse(reply.output) as OutputOf<C>;
  }

  /**
   * Repeats an idempotent request for as long as the service, or its database, is away.
   * Throws `RequestFailed` if the service is there and keeps failing.
   */
  insist<C extends RequestContract>(
    contract: C,
    input: InputOf<C>,
    signal: AbortSignal,
  ): Promise<OutputOf<C>> {
    let faults = 0;
    const attempt = (): Promise<OutputOf<C>> =>
      this.send(contract, input).catch((cause) => {
        if (this.#connection.isClosed()) throw new CallInterrupted("The connection to NATS is closed");
        const mends = cause instanceof RequestFailed ? cause.willMend : willMend(cause);
        if (!mends && ++faults === TRIES_OF_A_FAILING_HANDLER) throw new RequestFailed(errorMessage(cause));
        throw new Outage(errorMessage(cause));
      });
    return waitOut(attempt, { signal, logger: this.#logger });
  }

  /** Each request goes to one of the replicas that answer, unless it names one. */
  answer<C extends RequestContract>(
    contract: C,
    handler: (input: InputOf<C>) => Promise<OutputOf<C>>,
    { replica }: { replica?: string } = {},
  ): RunningService {
    const replying = new Set<Promise<void>>();
    const subscription = this.#connection.subscribe(address(contract, replica), {
      queue: "replicas",
      callback: (error, message) => {
        if (error)
          return this.#logger.error({ err: error, subject: contract.subject }, "subscription failed");
        const handle = (input: unknown): Promise<unknown> =>
          handler(contract.input.parse(input) as InputOf<C>);
        const traceparent = traceparentOf(message);
        const traced = (input: unknown): Promise<unknown> =>
          inSpan(contract.subject, {}, () => handle(input));
        const reply = underTraceparent(traceparent, () => this.#reply(message, traceparent ? traced : handle))
          .catch((err) => this.#logger.warn({ err, subject: contract.subject }, "reply was not sent"))
          .finally(() => replying.delete(reply));
        replying.add(reply);
      },
    });
    return {
      async stop() {
        // A request that is already on its way would otherwise wait out its timeout. NATS may be away, though.
        await Promise.race([
          subscription.drain().catch(() => {}),
          setTimeout(DRAIN_MS, null, { ref: false }),
        ]);
        subscription.unsubscribe();
        await Promise.all(replying);
      },
    };
  }

  /** What was on its way, or was sent while NATS was away, is lost. The client would let it wait out its timeout. */
  async #failOnReconnection(): Promise<void> {
    for await (const { type } of this.#connection.status()) {
      if (type !== "reconnect") continue;
      for (const reject of this.#unanswered) reject(new Error("The connection to NATS was interrupted"));
    }
  }

  async #reply(message: Msg, handle: (input: unknown) => Promise<unknown>): Promise<void> {
    let reply: Reply;
    try {
      reply = { output: await handle(await this.#codec.decode(message.data)) };
    } catch (error) {
      this.#logger.error({ err: error, subject: message.subject }, "request failed");
      reply = { error: errorMessage(error), willMend: willMend(error) };
    }
    message.respond(await this.#codec.encode(reply));
  }
}

function address(contract: RequestContract, replica: string | undefined): string {
  return replica === undefined ? contract.subject : `${contract.subject}.${replica}`;
}

let turn: Promise<void> | undefined;

/** All who wait in one turn of the event loop go on together, so that their messages share a write to the socket. */
export function nextTurn(): Promise<void> {
  turn ??= setImmediate().then(() => {
    turn = undefined;
  });
  return turn;
}
