import type { Exchange, HttpRequest, Served } from "@mishap/models/gateway/exchange";

/** Until the first keep-alive, a rejection can still have its own status. */
const KEEP_ALIVE_MS = 20_000;

/** A piece of an answer. The first has the status and the headers. */
export interface Part {
  status?: number;
  headers?: Record<string, string>;
  text: string;
  isLast: boolean;
}

/** A request on which the program waits. */
export class HeldRequest {
  readonly http: HttpRequest;
  /** Once it has been answered, or the program has hung up. */
  isClosed = false;
  readonly #send: (part: Part) => void;
  readonly #delivered = Promise.withResolvers<boolean>();
  #keepAlives: NodeJS.Timeout | undefined;
  #hasBegun = false;

  constructor(http: HttpRequest, send: (part: Part) => void) {
    this.http = http;
    this.#send = send;
  }

  /** A program takes a long silence for a lost request, and asks again. */
  keepAlive({ headers, opening, chunk }: Exchange["keepAlive"]): void {
    this.#keepAlives = setInterval(() => {
      const part = this.#hasBegun ? { text: chunk } : { status: 200, headers, text: opening + chunk };
      this.#send({ ...part, isLast: false });
      this.#hasBegun = true;
    }, KEEP_ALIVE_MS);
  }

  /** Whether the program was still there to take it. */
  answer({ answer: { body, ...head }, lateBody }: Served): Promise<boolean> {
    clearInterval(this.#keepAlives);
    if (!this.isClosed)
      this.#send({ ...(this.#hasBegun ? { text: lateBody } : { ...head, text: body }), isLast: true });
    return this.#delivered.promise;
  }

  close(delivered: boolean): void {
    clearInterval(this.#keepAlives);
    this.isClosed = true;
    this.#delivered.resolve(delivered);
  }
}
