import { addAbortListener } from "node:events";
import type { CallContext } from "@mishap/bus/call-context";
import type { Requests } from "@mishap/bus/requests";
import { awakeNow } from "@mishap/runtime/awake-clock";
import { errorMessage } from "@mishap/runtime/error-message";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import type { Logger } from "@mishap/runtime/logger";
import { type Repetition, repeat } from "@mishap/runtime/repeat";
import { CallInterrupted } from "@mishap/schemas/common/call-errors";
import type { OutputOf } from "@mishap/schemas/subjects/contract";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";

const RENEWALS_PER_TTL = 6;
const EVIDENCE_TIMEOUT_MS = 60_000;

type Renewal = OutputOf<typeof vmPool.renew>;

/** A lease that renews itself until it is disposed of. Its methods throw `CallInterrupted` once it is lost. */
export class HeldLease {
  readonly lease: vmPool.Lease;
  /** Aborts with the call, and when the lease is lost. */
  readonly signal: AbortSignal;
  readonly #requests: Requests;
  readonly #logger: Logger;
  readonly #lost = new AbortController();
  readonly #renewals: Repetition;
  #renewedAt = awakeNow();
  #sequence = 0;

  constructor(
    lease: vmPool.Lease,
    requests: Requests,
    { signal, logger }: Pick<CallContext, "signal" | "logger">,
  ) {
    this.lease = lease;
    this.signal = AbortSignal.any([signal, this.#lost.signal]);
    this.#requests = requests;
    this.#logger = logger;
    this.#renewals = repeat(
      lease.ttlMs / RENEWALS_PER_TTL,
      async () => void (await this.#renewOnce()),
      (error) => {
        logger.warn({ reason: errorMessage(error) }, "lease was not renewed");
        if (awakeNow() - this.#renewedAt < lease.ttlMs) return;
        this.#lost.abort(new CallInterrupted("The desktop's lease ran out while vm-pool was away"));
      },
    );
  }

  renew(): Promise<Renewal> {
    return this.#insist(() => this.#renewOnce());
  }

  snapshot(): Promise<OutputOf<typeof vmPool.snapshot>> {
    const { id: leaseId, replica } = this.lease;
    const options = { replica, timeoutMs: EVIDENCE_TIMEOUT_MS };
    return this.#insist(() => this.#requests.send(vmPool.snapshot, { leaseId }, options));
  }

  changes(last?: boolean): Promise<OutputOf<typeof vmPool.changes>> {
    const { id: leaseId, replica } = this.lease;
    const options = { replica, timeoutMs: EVIDENCE_TIMEOUT_MS };
    const request = { leaseId, sequence: ++this.#sequence, last };
    return this.#insist(() => this.#requests.send(vmPool.changes, request, options));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { id: leaseId, replica } = this.lease;
    await this.#renewals.stop();
    try {
      await this.#requests.send(vmPool.release, { leaseId }, { replica });
    } catch (error) {
      this.#logger.warn({ reason: errorMessage(error) }, "lease was not released, and will expire");
    }
  }

  async #renewOnce(): Promise<Renewal> {
    const { id: leaseId, replica } = this.lease;
    const renewal = await this.#requests.send(vmPool.renew, { leaseId }, { replica });
    if (renewal.status === "unknown") {
      this.#lost.abort(new CallInterrupted("vm-pool no longer knows the desktop's lease"));
      throw this.#lost.signal.reason;
    }
    this.#renewedAt = awakeNow();
    return renewal;
  }

  /** Asks for as long as the lease may be alive, so that a short outage does not cost a paid episode. */
  async #insist<Answer>(request: () => Promise<Answer>): Promise<Answer> {
    this.signal.throwIfAborted();
    const aborted = Promise.withResolvers<never>();
    using _listener = addAbortListener(this.signal, () => aborted.reject(this.signal.reason));
    return await waitOut(() => Promise.race([request(), aborted.promise]), { signal: this.signal });
  }
}
