import type { BlobStore } from "@mishap/blobs/blob-store";
import { excerpt } from "@mishap/runtime/excerpt";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { describe } from "@mishap/schemas/subjects/perturber";
import { blindSetup } from "../blind-setup.ts";
import { listDocuments } from "../list-documents.ts";
import { listFiles } from "../list-files.ts";
import { withHomeNotes } from "../with-home-notes.ts";
import { provenance } from "./provenance.ts";

/** Steps that leave nothing for a shell to find. */
const onlyShows = /^(open|activate_window|close_window|chrome_(open|close)_tabs|change_wallpaper)$/;

/** An inventory of the captured state. It does not read the screenshot. */
export async function describeWithRules(
  { setup: steps, state }: InputOf<typeof describe>,
  blobs: BlobStore,
): Promise<OutputOf<typeof describe>> {
  const marks = state.marks === null ? "" : (await blobs.get(state.marks)).toString();
  const lasting = state.screenshot === null ? steps.filter(({ type }) => !onlyShows.test(type)) : steps;
  const { setup, scripts } = blindSetup({ setup: lasting, scripts: state.setupScripts });
  const sections = {
    System: state.system,
    "On screen": excerpt(marks.trim(), 4000),
    Files: listFiles(state),
    Documents: excerpt(listDocuments(state.documents), 8000),
    Setup: excerpt(
      setup.map(({ type, parameters }) => `${type} ${JSON.stringify(parameters)}`).join("\n"),
      8000,
    ),
    "Setup scripts": excerpt(scripts.map(({ path, text }) => `${path}:\n${text}`).join("\n"), 8000),
  };
  const filled = Object.entries(sections).filter(([, text]) => text !== "");
  const inventory = filled.map(([title, text]) => `${title}:\n${text}`).join("\n\n");
  return { description: withHomeNotes(inventory, state), provenance };
}
