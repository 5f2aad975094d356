import type { ReactNode } from "react";
import { Prose } from "../components/text.tsx";
import { links } from "../links.ts";
import { editDraft, useDrafts } from "./label-drafts.ts";
import type { Labelling } from "./use-labelling.ts";

/** Whichever episode they are on: the reviewer may have moved on before a save failed. */
export function UnsavedLabels({ jobId, labelling }: { jobId: string; labelling: Labelling }): ReactNode {
  return Object.entries(useDrafts())
    .filter(([id, { unsaved, error }]) => (unsaved || error) && !labelling.busy.includes(id))
    .map(([id, { unsaved, error = "The page was closed while it was being sent." }]) => (
      <div key={id} className="note bad toolbar" role="alert">
        <span className="grow">
          Your {unsaved?.choice?.status} label on{" "}
          <a href={links.review(jobId, id)}>episode {id.slice(0, 8)}</a> is not{" "}
          {unsaved ? "saved" : "withdrawn"}. <Prose>{error}</Prose>
        </span>
        {unsaved && (
          <button type="button" onClick={() => labelling.save(id, unsaved)}>
            Try again
          </button>
        )}
        <button type="button" onClick={() => editDraft(id, { unsaved: undefined, error: undefined })}>
          {unsaved ? "Discard" : "Close"}
        </button>
      </div>
    ));
}
