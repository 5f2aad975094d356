import { randomKey } from "@mishap/client/coordinator-client";
import { useEffect, useState } from "react";
import type { Draft } from "./draft.ts";

interface Kept {
  draft: Draft;
  /** Lasts until the draft changes, so that no second click, reload or lost answer starts a second job. */
  idempotencyKey: string;
  /** Start was pressed on an earlier visit, which may have ended before the answer. */
  wasSent?: boolean;
  /** The job that this very draft became. */
  startedAs?: string;
}

export interface KeptDraft extends Kept {
  /** Whether a reload would lose the draft. */
  isUnsaved: boolean;
  change(changes: Partial<Draft>): void;
  reset(): void;
  noteSending(): void;
  noteStart(jobId: string): void;
}

/** Each address of the form has its own draft, which lasts as long as the tab and is in no URL. */
export function useDraft(address: string, initial: Draft): KeptDraft {
  const name = `mishap.draft${address}`;
  const fresh = (draft: Draft): Kept => ({ draft, idempotencyKey: randomKey() });
  const [kept, setKept] = useState<Kept>(
    () => JSON.parse(sessionStorage.getItem(name) ?? "null") ?? fresh(initial),
  );
  const [isUnsaved, setUnsaved] = useState(false);
  useEffect(() => setUnsaved(!store(name, kept)), [name, kept]);
  return {
    ...kept,
    isUnsaved,
    change: (changes) => setKept(({ draft }) => fresh({ ...draft, ...changes })),
    reset: () => setKept(fresh(initial)),
    // Stored at once, since the page is about to be left, or has been.
    noteSending: () => void store(name, { ...kept, wasSent: true }),
    noteStart: (startedAs) => void store(name, { ...kept, startedAs }),
  };
}

function store(name: string, kept: Kept): boolean {
  try {
    sessionStorage.setItem(name, JSON.stringify(kept));
    return true;
  } catch {
    // A pasted text can be larger than the browser's quota. An older draft must not come back in its place.
    sessionStorage.removeItem(name);
    return false;
  }
}
