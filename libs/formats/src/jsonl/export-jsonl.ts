import { Readable } from "node:stream";
import { type Exporter, ExportWriter, jsonText } from "../export/export-writer.ts";

/** The API's own objects, and the blobs that they name. */
export const jsonl: Exporter = async (source, folder) => {
  const writer = new ExportWriter(source, folder);
  const hashes = new Set<string | null | undefined>();
  await writer.json(["job.json"], source.job);
  for (const list of ["tasks", "cases", "findings", "seeds"] as const)
    await folder.write(
      [`${list}.jsonl`],
      Readable.from(source[list]).map((item) => jsonText(item)),
    );
  await folder.write(["episodes.jsonl"], episodeLines());
  for (const { state } of source.tasks)
    hashes.add(state?.screenshot).add(state?.a11yTree).add(state?.markedScreenshot).add(state?.marks);
  for (const hash of hashes) if (hash) await writer.blob(["blobs", hash], hash);

  async function* episodeLines(): AsyncGenerator<string> {
    for (const outline of source.episodes) {
      const episode = await source.whole(outline);
      hashes.add(episode.initialScreenshot).add(episode.video);
      for (const { screenshot, a11yTree } of episode.steps) hashes.add(screenshot).add(a11yTree);
      yield jsonText(episode);
    }
  }
};
