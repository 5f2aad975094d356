import { AsyncLocalStorage } from "node:async_hooks";
import { CallInterrupted, JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import type { Logger } from "pino";
import { z } from "zod";
import { awakeNow } from "../awake-clock.ts";
import { type Environment, readEnvironment } from "../environment.ts";
import { errorMessage } from "../error-message.ts";
import { sleep } from "../sleep.ts";
import { Backoff, BRISK, type Pace } from "./backoff.ts";
import { kindOf } from "./failure-kind.ts";

export interface Patience {
  signal?: AbortSignal;
  /** How long the outage may last. Without it, only the signal ends the wait. */
  patienceMs?: number;
  /** A limit on tries, for where a time would not do. */
  tries?: number;
  pace?: Pace;
  logger?: Logger;
  /** What to throw once patience is over. The default pauses the job. */
  giveUp?(last: Error): Error;
}

/** A server that keeps asking for no wait at all would otherwise be hammered. */
const TRUSTED_WAITS = 10;

export const USUAL_PATIENCE_MS = 300_000;

/** A shorter wait is not worth a user's attention. */
const NOTABLE_WAIT_MS = 3000;

const onLongWait = new AsyncLocalStorage<(reason: string) => void>();

/** Within `work`, `tell` hears once of each wait that may end in a pause, so that the job does not look stuck. */
export function tellingOfWaits<Result>(tell: (reason: string) => void, work: () => Result): Result {
  return onLongWait.run(tell, work);
}

/** How long a job waits for a model, an agent, a desktop or a store before it pauses. */
export function readPatienceMs(env: Environment): number {
  const { MISHAP_OUTAGE_SECONDS } = readEnvironment(env, {
    MISHAP_OUTAGE_SECONDS: z.coerce
      .number<string>()
      .min(0)
      .max(86_400)
      .default(USUAL_PATIENCE_MS / 1000),
  });
  return MISHAP_OUTAGE_SECONDS * 1000;
}

/**
 * Repeats `attempt` while its failure is a passing one. It is told the pause that will follow if it fails.
 * A result that arrives after the signal has aborted is still returned, since it may have been paid for.
 */
export async function waitOut<Result>(
  attempt: (nextPauseMs: number) => Promise<Result>,
  patience: Patience,
): Promise<Result> {
  const {
    signal,
    patienceMs = Infinity,
    tries = Infinity,
    pace = BRISK,
    logger,
    giveUp = pauseJob,
  } = patience;
  const backoff = new Backoff(pace);
  let deadline: number | undefined;
  let tell = patienceMs < Infinity ? onLongWait.getStore() : undefined;
  for (let tried = 1; ; tried++) {
    signal?.throwIfAborted();
    const pauseMs = backoff.nextMs();
    try {
      return await attempt(pauseMs);
    } catch (error) {
      if (kindOf(error) !== "passing" || error instanceof CallInterrupted) throw error;
      signal?.throwIfAborted();
      deadline ??= awakeNow() + patienceMs;
      const leftMs = deadline - awakeNow();
      const askedMs = error instanceof Outage ? error.retryAfterMs : undefined;
      if ((askedMs ?? 0) >= leftMs || tried >= tries) throw giveUp(error as Error);
      logger?.warn({ reason: errorMessage(error) }, "waiting for an outage to end");
      const isTrusted = askedMs !== undefined && tried <= TRUSTED_WAITS;
      const waitMs = isTrusted ? askedMs : Math.max(askedMs ?? 0, Math.min(pauseMs, leftMs));
      if (tell && patienceMs - leftMs + waitMs >= NOTABLE_WAIT_MS) {
        tell(errorMessage(error));
        tell = undefined;
      }
      await sleep(waitMs, signal);
    }
  }
}

function pauseJob(last: Error): JobBlocked {
  const reason = errorMessage(last).replace(/\.$/, "");
  return new JobBlocked(`${reason}. That outlasts MISHAP_OUTAGE_SECONDS; resume the job once it is over.`);
}
