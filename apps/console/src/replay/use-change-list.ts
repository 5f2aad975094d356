import { useSetParams } from "../use-param.ts";

interface ChangeListControls {
  open(filter?: { in?: string; show?: string }): void;
  close(): void;
}

/** A filter lasts no longer than the list, lest it hide the changes of the next episode in review. */
const closed = { view: "", search: "", kind: "", in: "", show: "" };

/** Switches between the steps and the list of all changes. */
export function useChangeList(): ChangeListControls {
  const setParams = useSetParams();
  return {
    open: (filter) => setParams({ ...closed, view: "changes", ...filter }),
    close: () => setParams(closed),
  };
}
