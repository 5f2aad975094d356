import { Unreachable } from "@mishap/client/coordinator-client";
import { notifyManager, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useCallback, useSyncExternalStore } from "react";

export function ConnectionBanner(): ReactNode {
  const cache = useQueryClient().getQueryCache();
  const isAway = useSyncExternalStore(
    useCallback((listener) => cache.subscribe(notifyManager.batchCalls(listener)), [cache]),
    () =>
      cache
        .findAll({ type: "active" })
        .some(({ state }) => (state.error ?? state.fetchFailureReason) instanceof Unreachable),
  );
  if (!isAway) return null;
  return (
    <p className="note bad" role="alert">
      The coordinator does not answer, so this page may be out of date. Check that <code>mishap up</code> or
      your deployment is running; the page goes on by itself once it is back.
    </p>
  );
}
