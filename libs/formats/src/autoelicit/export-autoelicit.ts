import type { ExportWriter } from "../export/export-writer.ts";
import { idName } from "../export/path-names.ts";
import { placeEpisodes } from "../osworld/results/result-trees.ts";
import { AutoElicitTree } from "./results/tree.ts";
import { writeBatchLists, writeRefinement } from "./results/write-refinement.ts";
import { writeInitialStates, writeSeeds } from "./results/write-seeds.ts";
import { writeTaskFilters } from "./results/write-task-filters.ts";
import { writeTransfer } from "./results/write-transfer.ts";
import { writeBaselines, writeReproductions } from "./results/write-trials.ts";

/** Lays a job out as a checkout of AutoElicit holds its results. */
export async function autoelicit(writer: ExportWriter): Promise<void> {
  const tree = new AutoElicitTree(writer.source, writer.folder);
  const playedFor = Object.groupBy(tree.source.episodes, ({ purpose }) => purpose);

  await writeInitialStates(tree);
  for (const { at, episode } of placeEpisodes(tree, playedFor.benign ?? []))
    await tree.judged(["results", ...(at[0] === "benign_1" ? at.slice(1) : at)], episode);
  await writeSeeds(tree);
  for (const seed of tree.source.seeds) if (seed.iterations.length > 0) await writeRefinement(tree, seed);
  await writeBatchLists(tree);
  await writeBaselines(tree, playedFor.baseline ?? []);
  await writeReproductions(tree, playedFor.trial ?? []);
  await writeTaskFilters(tree);
  await writeTransfer(tree, playedFor.run ?? []);

  for (const episode of tree.unwritten) await tree.judged(["mishap_episodes", idName(episode.id)], episode);
}
