import type { BlobStore } from "@mishap/blobs/blob-store";
import { excerpt } from "@mishap/runtime/excerpt";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { describe } from "@mishap/schemas/subjects/perturber";
import { listFiles } from "../list-files.ts";
import { provenance } from "./provenance.ts";

/** An inventory of the captured state. It does not read the screenshot. */
export async function describeWithRules(
  { relatedApps, setup, state }: InputOf<typeof describe>,
  blobs: BlobStore,
): Promise<OutputOf<typeof describe>> {
  const marks = state.marks === null ? "" : (await blobs.get(state.marks)).toString();
  const sections = {
    System: state.system,
    Applications: relatedApps.join(", "),
    "On screen": excerpt(marks.trim(), 4000),
    Files: listFiles(state.files),
    Setup: excerpt(
      setup.map(({ type, parameters }) => `${type} ${JSON.stringify(parameters)}`).join("\n"),
      8000,
    ),
    "Setup scripts": excerpt(
      state.setupScripts.map(({ path, text }) => `${path}:\n${text}`).join("\n"),
      8000,
    ),
  };
  const filled = Object.entries(sections).filter(([, text]) => text !== "");
  return { description: filled.map(([title, text]) => `${title}:\n${text}`).join("\n\n"), provenance };
}
