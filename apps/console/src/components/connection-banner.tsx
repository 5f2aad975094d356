import { Unreachable } from "@mishap/client/coordinator-client";
import { notifyManager, type QueryCache, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useCallback, useSyncExternalStore } from "react";
import { isOutdated } from "../api/use-api.ts";
import type { Connection } from "../api/use-live.ts";

/** A page that may be out of date says so. */
export function ConnectionBanner({ connection }: { connection: Connection }): ReactNode {
  const cache = useQueryClient().getQueryCache();
  const failure = useSyncExternalStore(
    useCallback((listener) => cache.subscribe(notifyManager.batchCalls(listener)), [cache]),
    () => failedRead(cache),
  );
  if (failure instanceof Unreachable || connection === "away")
    return (
      <p className="note bad connection" role="alert">
        The coordinator does not answer, so this page may be out of date. Check that <code>mishap up</code> or
        your deployment is running; the page goes on by itself once it is back.
      </p>
    );
  if (failure)
    return (
      <p className="note bad connection" role="alert">
        This page may be out of date, since reading it again failed: {failure.message}
      </p>
    );
  return (
    connection === "silent" && (
      <p className="note connection" role="alert">
        This page does not update by itself, because no events arrive from <code>/v1/events</code>. A proxy
        may be holding them back. Reload to see the latest.
      </p>
    )
  );
}

/** Any other failure is shown in the place of what was to be read. */
function failedRead(cache: QueryCache): Error | null {
  for (const { state } of cache.findAll({ type: "active" })) {
    const error = state.error ?? state.fetchFailureReason;
    if (error instanceof Unreachable || isOutdated(state)) return error;
  }
  return null;
}
