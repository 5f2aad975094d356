import { focusManager, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { refreshQueue } from "./refresh-queue.ts";
import { client, signOutIfRefused } from "./use-api.ts";

/** The first event comes at once, unless a proxy holds the stream back. */
const FIRST_EVENT_MS = 10_000;

export type Connection = "live" | "away" | "silent";

/** Keeps whatever is on screen up to date, from one event stream. */
export function useLive(): Connection {
  const queries = useQueryClient();
  const [connection, setConnection] = useState<Connection>("live");
  // A browser has six connections to a server for all of its tabs, so a hidden tab gives its own up.
  const isVisible = useSyncExternalStore(focusManager.subscribe, () => focusManager.isFocused());

  useEffect(() => {
    if (!isVisible) return;
    const closing = new AbortController();
    const refresh = refreshQueue(queries);
    const silence = setTimeout(() => setConnection("silent"), FIRST_EVENT_MS);
    function report(state: Connection): void {
      clearTimeout(silence);
      setConnection(state);
    }
    async function follow(): Promise<void> {
      const updates = client().updates({ signal: closing.signal, onDisconnect: () => report("away") });
      for await (const update of updates) {
        report("live");
        refresh(update);
      }
    }
    follow().catch((error) => {
      if (closing.signal.aborted) return;
      signOutIfRefused(error);
      report("silent");
    });
    return () => {
      clearTimeout(silence);
      closing.abort();
    };
  }, [queries, isVisible]);

  return connection;
}
