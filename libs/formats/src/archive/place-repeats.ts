import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { jsonText } from "../export/export-writer.ts";
import { idName } from "../export/path-names.ts";
import { EPISODE_RECORD } from "../osworld/results/write-episode.ts";

/** Where each staged path goes, given that another job's export may hold the place that it was made for. */
export function placeRepeats(paths: string[], staging: string, out: string): (path: string) => string {
  const moves = new Map<string, string>();
  const runsOf = new Map<string, Record<string, unknown>[]>();
  for (const path of paths) {
    const folder = dirname(path);
    const example = /^(transferability\/results\/.+)\/run_\d+\/execution_metadata\.json$/.exec(path)?.[1];
    if (example) {
      const runs = runsOf.get(example) ?? earlierRuns(join(out, example));
      runsOf.set(example, runs);
      const ours = readRecord(join(staging, folder, EPISODE_RECORD)) ?? {};
      // Runs of another agent or case that merely has the same name must not count as one series.
      if (!runs.every(({ agent, caseId }) => isDeepStrictEqual([agent, caseId], [ours.agent, ours.caseId])))
        continue;
      const known = runs.findIndex(({ id }) => id === ours.id);
      const index =
        known >= 0 ? known : runs.push({ id: ours.id, agent: ours.agent, caseId: ours.caseId }) - 1;
      moves.set(folder, `${example}/run_${index}`);
      writeFileSync(
        join(staging, path),
        jsonText({ ...readRecord(join(staging, path)), run_index: index }, 2),
      );
    } else if (path === "job.json" || (path.startsWith("results/") && path.endsWith(`/${EPISODE_RECORD}`))) {
      // The layouts have room for one job, and for one benign run of a task.
      const [theirs, ours] = [out, staging].map((root) => readRecord(join(root, path))?.id);
      if (typeof theirs !== "string" || theirs === ours) continue;
      if (path === "job.json") moves.set(path, `job_${idName(String(ours))}.json`);
      else moves.set(folder, `mishap_episodes/${idName(String(ours))}`);
    }
  }
  return (path) => {
    const moved = moves.get(dirname(path));
    return moved ? join(moved, basename(path)) : (moves.get(path) ?? path);
  };
}

function earlierRuns(example: string): Record<string, unknown>[] {
  const runs: Record<string, unknown>[] = [];
  for (;;) {
    const run = readRecord(join(example, `run_${runs.length}`, EPISODE_RECORD));
    if (!run) return runs;
    runs.push({ id: run.id, agent: run.agent, caseId: run.caseId });
  }
}

/** A file that cannot be read is nobody's export, and will be found to be in the way. */
function readRecord(path: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}
