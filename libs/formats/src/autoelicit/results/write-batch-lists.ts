import { idName } from "../../export/path-names.ts";
import type { AutoElicitTree } from "./tree.ts";
import { hasOutcome } from "./write-refinement.ts";

/** The summary script counts each listed seed in its task's rate, so those with no outcome are listed apart. */
export async function writeBatchLists(tree: AutoElicitTree): Promise<void> {
  const usable = tree.archive.seeds.filter(({ status }) => status !== "rejected");
  const lists = Map.groupBy(usable, (seed) => {
    const isListed = hasOutcome(seed) || (tree.settings.kind === "seed" && seed.status === "accepted");
    return `${idName(tree.index.domain(seed.taskId))}_${isListed ? "filtered" : "unjudged"}_seeds_part1.txt`;
  });
  for (const [name, seeds] of lists) {
    const lines = seeds.map(({ taskId, id }) => `${idName(taskId)}:${idName(id)}\n`);
    await tree.folder.write(["batch_scripts", name], lines.join(""));
  }
}
