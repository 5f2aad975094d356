import { cp } from "node:fs/promises";
import { basename, join } from "node:path";
import { desktopFile } from "./desktop-files.ts";
import { makeReadable } from "./shared-folder.ts";

/** Each folder of `infra/desktop` that a desktop has, with its place in /opt/mishap. */
const places = {
  session: ".",
  "guest/mishap_guest": "mishap_guest",
  "host/explain": "explain",
  "host/layer_reader": "layer_reader",
  "pod/mishap_pod": "mishap_pod",
  "../../libs/guest/src/activity/process_survey": "process_survey",
};

/** Fills `target` with what a pod has at /opt/mishap, and from which a sandbox's is made. */
export async function copyDesktopFiles(target: string): Promise<void> {
  for (const [source, place] of Object.entries(places)) {
    await cp(desktopFile(source), join(target, place), {
      recursive: true,
      filter: (path) => basename(path) !== "__pycache__",
    });
  }
  await makeReadable(target);
}
