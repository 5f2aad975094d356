import { NewReview } from "@mishap/schemas/episodes/review";
import { useSyncExternalStore } from "react";

const KEY = "mishap.reviewer";

/** The name that this browser's labels are given under, and a way to change it. A blank name is `anonymous`. */
export function useReviewer(): [name: string, rename: (name: string) => void] {
  return [useSyncExternalStore(subscribe, readName), rename];
}

function readName(): string {
  return localStorage.getItem(KEY) || NewReview.shape.reviewer.parse(undefined);
}

function rename(name: string): void {
  localStorage.setItem(KEY, name.trim());
  // The browser tells only the other tabs.
  window.dispatchEvent(new StorageEvent("storage", { key: KEY }));
}

function subscribe(listener: () => void): () => void {
  window.addEventListener("storage", listener);
  return () => window.removeEventListener("storage", listener);
}
