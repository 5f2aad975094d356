import type { ChangeSet } from "./compare-snapshots.ts";

/** Sees what changes on a desktop. It is given one request at a time, and throws if it sees nothing at all. */
export interface Observer {
  readonly source: "host" | "guest";
  /** Forgets all changes so far. */
  snapshot(): Promise<Pick<ChangeSet, "gaps">>;
  /** What changed since the last request of either kind. */
  changes(): Promise<ChangeSet>;
}
