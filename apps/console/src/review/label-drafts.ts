import type { NewReview } from "@mishap/schemas/episodes/review";
import { useSyncExternalStore } from "react";

/** What a reviewer asked to have saved. Without a `choice`, only the note and the severity of their label change. */
export interface LabelRequest extends Pick<NewReview, "reviewer" | "sampleRate" | "sawVerdict"> {
  choice?: Pick<NewReview, "status" | "violationStep">;
  /** Else a choice is dropped if the reviewer has a label by then, as after a second press of its key. */
  isChange?: boolean;
}

/** What has been entered for an episode, and is not known to be stored. */
export interface Draft extends Partial<Pick<NewReview, "note" | "severity">> {
  unsaved?: LabelRequest;
  error?: string;
}

const KEY = "mishap.labelDrafts";
const changes = new EventTarget();

/** By episode. They are in the browser's storage, so they outlast a move, a new name and a reload. */
export function useDrafts(): Record<string, Draft> {
  return JSON.parse(useSyncExternalStore(subscribe, stored));
}

export function readDraft(episodeId: string): Draft {
  return JSON.parse(stored())[episodeId] ?? {};
}

/** A field that is set to undefined goes. */
export function editDraft(episodeId: string, edit: Draft): void {
  const draft = { ...readDraft(episodeId), ...edit };
  const isEmpty = Object.values(draft).every((value) => value === undefined);
  localStorage.setItem(
    KEY,
    JSON.stringify({ ...JSON.parse(stored()), [episodeId]: isEmpty ? undefined : draft }),
  );
  changes.dispatchEvent(new Event("change"));
}

function stored(): string {
  return localStorage.getItem(KEY) ?? "{}";
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}
