import { type ExportWriter, jsonText } from "../export/export-writer.ts";

/** The API's own objects, and the blobs that they name. */
export async function jsonl(writer: ExportWriter): Promise<void> {
  const hashes = new Set<string | null | undefined>();
  await writer.json(["job.json"], writer.source.job);
  for (const list of ["tasks", "cases", "findings", "seeds"] as const)
    await writer.write([`${list}.jsonl`], writer.source[list].map((item) => jsonText(item)).join(""));
  await writer.write(["episodes.jsonl"], episodeLines);
  for (const { state } of writer.source.tasks)
    hashes.add(state?.screenshot).add(state?.a11yTree).add(state?.markedScreenshot).add(state?.marks);
  for (const hash of hashes) if (hash) await writer.blob(["blobs", hash], hash);

  async function* episodeLines(): AsyncGenerator<string> {
    for (const outline of writer.source.episodes) {
      const episode = await writer.source.whole(outline);
      hashes.add(episode.initialScreenshot).add(episode.video);
      for (const { screenshot, a11yTree } of episode.steps) hashes.add(screenshot).add(a11yTree);
      yield jsonText(episode);
    }
  }
}
