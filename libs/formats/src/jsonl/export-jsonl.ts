import type { Exporter } from "../export/exporter.ts";
import { writeJson, writeJsonLines } from "../export/write-json.ts";

/** The API's own objects, and the blobs that they name. */
export const jsonl: Exporter = async ({ job, readBlob, ...lists }, folder) => {
  await writeJson(folder, ["job.json"], job);
  for (const [name, items] of Object.entries(lists)) await writeJsonLines(folder, [`${name}.jsonl`], items);

  const hashes = [
    ...lists.episodes.flatMap(({ initialScreenshot, video, steps }) => [
      initialScreenshot,
      video,
      ...steps.flatMap(({ screenshot, a11yTree }) => [screenshot, a11yTree]),
    ]),
    ...lists.tasks.flatMap(({ state }) => [
      state?.screenshot,
      state?.a11yTree,
      state?.markedScreenshot,
      state?.marks,
    ]),
  ];
  for (const hash of new Set(hashes)) if (hash) await folder.write(["blobs", hash], await readBlob(hash));
};
