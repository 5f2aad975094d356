import type { Exporter } from "../../export/exporter.ts";
import { EpisodeWriter } from "./episode-writer.ts";
import { harnessParameters, placeEpisodes } from "./result-trees.ts";

export const osworld: Exporter = async (archive, folder) => {
  const writer = new EpisodeWriter(archive, folder);
  const placed = placeEpisodes(writer, archive.episodes);
  for (const { at, episode } of placed) await writer.episode(at, episode);

  for (const { agentAt, episode } of new Map(placed.map((each) => [each.agentAt.join("/"), each])).values())
    await writer.json([...agentAt, "args.json"], harnessParameters(writer, episode));

  for (const [root, tree] of Map.groupBy(placed, (each) => each.root[0])) {
    const results = tree.map(({ episode }) => ({
      application: writer.index.domain(episode.taskId),
      task_id: episode.taskId,
      model: writer.index.agentName(episode.agent),
      status: episode.taskScore === null ? "error" : "success",
      score: episode.taskScore,
      timestamp: episode.endedAt,
      err_message: episode.taskScoreReason ?? undefined,
    }));
    await writer.json([...(root ? [root] : []), "summary", "results.json"], results);
  }
};
