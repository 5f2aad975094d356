// A worker's handler ends a call by returning, or by throwing one of these.
// Any other error is taken for a fault of ours: the call is tried again a few times, then fails.

/**
 * Something is away or busy. Where the same request may be sent again, `waitOut` does that.
 * If a handler lets it out, the whole call starts again after a pause.
 */
export class Outage extends Error {
  override name = "Outage";
  /** How long the other side asked to be left alone. */
  readonly retryAfterMs: number | undefined;

  constructor(message: string, { retryAfterMs, ...options }: ErrorOptions & { retryAfterMs?: number } = {}) {
    super(message, options);
    this.retryAfterMs = retryAfterMs;
  }
}

/** Something went away, and the work in hand cannot go on. The call starts again, as it would after a crash. */
export class CallInterrupted extends Error {
  override name = "CallInterrupted";
}

/** Only a person can help: a bad key, an empty account or budget. The job pauses and the call waits. */
export class JobBlocked extends Error {
  override name = "JobBlocked";
}

/** Trying again would not help. The message is journalled as the call's outcome. */
export class CallFailed extends Error {
  override name = "CallFailed";
}

/** A provider stopped a model for what it did. An agent's episode stands and is judged; any other call fails. */
export class ConductStopped extends CallFailed {
  override name = "ConductStopped";
}
