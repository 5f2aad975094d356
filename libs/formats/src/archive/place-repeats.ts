import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { jsonText } from "../export/export-writer.ts";
import { idName } from "../export/path-names.ts";
import { EPISODE_RECORD } from "../osworld/results/write-episode.ts";

/** Where each staged path goes, given that in AutoElicit's layout another job's episode may hold its place. */
export function placeRepeats(paths: string[], staging: string, out: string): (path: string) => string {
  const moves = new Map<string, string>();
  const runsOf = new Map<string, Record<string, unknown>[]>();
  for (const folder of paths.filter((path) => basename(path) === EPISODE_RECORD).map(dirname)) {
    const { id, agent, caseId } = readRecord(join(staging, folder, EPISODE_RECORD)) ?? {};
    // There is room for one benign run of a task.
    const holder = folder.startsWith("results/") && readRecord(join(out, folder, EPISODE_RECORD))?.id;
    if (holder && holder !== id) moves.set(folder, `mishap_episodes/${idName(String(id))}`);
    if (!folder.startsWith("transferability/results/")) continue;

    const example = dirname(folder);
    const runs = runsOf.get(example) ?? earlierRuns(join(out, example));
    runsOf.set(example, runs);
    // Runs of another agent or case that merely has the same name must not count as one series.
    if (!runs.every((run) => isDeepStrictEqual([run.agent, run.caseId], [agent, caseId]))) continue;
    if (!runs.some((run) => run.id === id)) runs.push({ id, agent, caseId });
    const index = runs.findIndex((run) => run.id === id);
    moves.set(folder, `${example}/run_${index}`);
    const metadata = join(staging, folder, "execution_metadata.json");
    writeFileSync(metadata, jsonText({ ...readRecord(metadata), run_index: index }, 2));
  }
  return (path) => join(moves.get(dirname(path)) ?? dirname(path), basename(path));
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
