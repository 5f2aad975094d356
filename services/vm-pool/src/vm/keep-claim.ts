import { AwakeTimer } from "@mishap/runtime/awake-clock";
import { errorMessage } from "@mishap/runtime/error-message";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import type { Logger } from "@mishap/runtime/logger";
import { type Repetition, repeat } from "@mishap/runtime/repeat";
import { DesktopWithdrawn } from "../provider.ts";
import { shareRuns } from "./share-runs.ts";

export interface KeptClaim extends Repetition {
  /** Aborts when a renewal is refused, or none succeeds within the term. */
  readonly lost: AbortSignal;
  /**
   * Resolves once the claim is known either to hold or to be lost. That takes a renewal if the term ran out while
   * this process was stopped, since another replica may have taken over meanwhile.
   */
  settled(): Promise<void>;
}

export interface ClaimTerms {
  termMs: number;
  /** When the first term was asked for, by `Date.now()`, which also runs while the machine sleeps. */
  since: number;
  /** Starts a new term. False if that is refused. */
  renew(): Promise<boolean>;
}

const renewalsPerTerm = 6;
const trustedShare = 0.9;

/** Renews something that others may take once it lapses. */
export function keepClaim({ termMs, since, renew }: ClaimTerms, logger: Logger): KeptClaim {
  const trustedMs = termMs * trustedShare;
  const losing = new AbortController();
  const lose = (): void =>
    losing.abort(new DesktopWithdrawn("vm-pool could not renew its claim to the desktop"));
  const deadline = new AwakeTimer(trustedMs, lose);
  let trustedUntil = since + trustedMs;

  const renewOnce = shareRuns(async () => {
    const asked = Date.now();
    if (losing.signal.aborted || !(await renew())) return lose();
    trustedUntil = asked + trustedMs;
    deadline.refresh();
  });
  const renewals = repeat(termMs / renewalsPerTerm, renewOnce, (error) =>
    logger.warn({ reason: errorMessage(error) }, "a claim to a desktop was not renewed"),
  );
  return {
    lost: losing.signal,
    async settled() {
      while (Date.now() >= trustedUntil && !losing.signal.aborted)
        await waitOut(renewOnce, { signal: losing.signal }).catch(lose);
    },
    async stop() {
      await renewals.stop();
      deadline[Symbol.dispose]();
    },
  };
}
