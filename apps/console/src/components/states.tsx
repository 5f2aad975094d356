import { isNotFound, Unreachable } from "@mishap/client/coordinator-client";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Wording } from "./text.tsx";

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
        <Wording>{error.message}</Wording>
      </p>
    )
  );
}

interface LoadedProps<Value> {
  query: UseQueryResult<Value>;
  children(value: Value): ReactNode;
}

/** Shows a query's data, or why there is none. Data that is already on the page stays through an outage, unless it was deleted. */
export function Loaded<Value>({ query, children }: LoadedProps<Value>): ReactNode {
  const isGone = isNotFound(query.error);
  if (query.data !== undefined && !isGone) return children(query.data);
  if (!query.error || query.error instanceof Unreachable) return <Loading />;
  return (
    <div className="state" role="alert">
      <strong>
        <Wording>{query.error.message}</Wording>
      </strong>
      <p>
        <button type="button" onClick={() => query.refetch()}>
          Try again
        </button>{" "}
        or go back to <a href="#/">the jobs</a>.
      </p>
    </div>
  );
}
