import type { Size } from "@mishap/models/images/unshrunk-size";
import type { Provenance } from "@mishap/schemas/common/model";

type Settings = Record<string, Provenance["settings"][string] | undefined>;

/** Leaves out the settings that were not sent. */
export function provenanceOf(
  model: string,
  promptVersion: string,
  display: Size,
  sent: Settings,
): Provenance {
  const settings: Provenance["settings"] = { screenshotSize: `${display.width}x${display.height}` };
  for (const [name, value] of Object.entries(sent)) if (value !== undefined) settings[name] = value;
  return { model, promptVersion, settings };
}
