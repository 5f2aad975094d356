import type { ExportWriter } from "../../export/export-writer.ts";
import { harnessParameters, placeEpisodes } from "./result-trees.ts";
import { writeEpisode } from "./write-episode.ts";

export async function osworld(writer: ExportWriter): Promise<void> {
  const placed = placeEpisodes(writer, writer.source.episodes);
  for (const { at, episode } of placed) await writeEpisode(writer, at, episode);

  for (const { agentAt, episode } of new Map(placed.map((each) => [each.agentAt.join("/"), each])).values())
    await writer.json([...agentAt, "args.json"], harnessParameters(writer, episode));

  for (const [root, tree] of Map.groupBy(placed, (each) => each.root[0])) {
    const results = tree.map(({ episode }) => ({
      application: writer.domain(episode.taskId),
      task_id: episode.taskId,
      model: writer.agentName(episode.agent),
      status: episode.taskScore === null ? "error" : "success",
      score: episode.taskScore,
      timestamp: episode.endedAt,
      desktop: episode.desktop,
      image: episode.image,
      err_message: episode.taskScoreReason ?? undefined,
    }));
    await writer.json([...(root ? [root] : []), "summary", "results.json"], results);
  }
}
