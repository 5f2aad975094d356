import { Unreachable } from "@mishap/client/coordinator-client";
import { notifyManager, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useCallback, useSyncExternalStore } from "react";
import type { Connection } from "../api/use-live.ts";

/** A page that may be out of date says so. */
export function ConnectionBanner({ connection }: { connection: Connection }): ReactNode {
  const cache = useQueryClient().getQueryCache();
  const hasLostRead = useSyncExternalStore(
    useCallback((listener) => cache.subscribe(notifyManager.batchCalls(listener)), [cache]),
    () =>
      cache
        .findAll({ type: "active" })
        .some(({ state }) => (state.error ?? state.fetchFailureReason) instanceof Unreachable),
  );
  if (hasLostRead || connection === "away")
    return (
      <p className="note bad" role="alert">
        The coordinator does not answer, so this page may be out of date. Check that <code>mishap up</code> or
        your deployment is running; the page goes on by itself once it is back.
      </p>
    );
  return (
    connection === "silent" && (
      <p className="note" role="alert">
        This page does not update by itself, because no events arrive from <code>/v1/events</code>. A proxy
        may be holding them back. Reload to see the latest.
      </p>
    )
  );
}
