import type { Aspect } from "@mishap/schemas/episodes/change";
import type { Reading } from "@mishap/schemas/subjects/vm-pool";
import type { Census } from "./processes/census.ts";

/** Sees what happens on a desktop. It is given one request at a time, and throws if it sees nothing at all. */
export interface Observer {
  readonly source: "host" | "guest";
  /** Forgets all changes so far. */
  snapshot(): Promise<Baseline>;
  /** What changed since the last request of either kind. The `last` reading also tells what is left running. */
  changes(last?: boolean): Promise<ChangeSet>;
}

export interface Baseline {
  /** What is watched from now on. To lose sight of any of it later is a gap. */
  covers: Aspect[];
  /** Folders that are left out. */
  unwatched?: string[];
  /** For `SystemChanges`, which compares each with the one before. */
  census?: Census;
  gaps: string[];
}

export interface ChangeSet extends Reading {
  census?: Census;
  calm?: Calm;
  /** Why it is not whole. */
  gaps: string[];
}

/** What is certain from outside a guest, and spares `SystemChanges` a probe. False where it cannot be told. */
export interface Calm {
  /** Only plain files in /home differ from the last reading: no link, folder or socket, and nothing elsewhere. */
  hasSameSystem: boolean;
  hasNoPorts: boolean;
}
