import { Unreachable } from "@mishap/client/coordinator-client";
import { notifyManager, type UseQueryResult, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useCallback, useSyncExternalStore } from "react";

export function Loading(): ReactNode {
  return (
    <p className="state" role="status">
      Loading…
    </p>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="state">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function ErrorNote({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <p className="note bad" role="alert">
        {error.message}
      </p>
    )
  );
}

interface LoadedProps<Value> {
  query: UseQueryResult<Value>;
  children(value: Value): ReactNode;
}

/** Shows a query's data, or why there is none. Data that is already on the page stays through an outage. */
export function Loaded<Value>({ query, children }: LoadedProps<Value>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error || query.error instanceof Unreachable) return <Loading />;
  return (
    <div className="state" role="alert">
      <strong>{query.error.message}</strong>
      <p>
        <button type="button" onClick={() => query.refetch()}>
          Try again
        </button>{" "}
        or go back to <a href="#/">the jobs</a>.
      </p>
    </div>
  );
}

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
