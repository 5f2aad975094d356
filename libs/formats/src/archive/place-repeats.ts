import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { jsonText } from "../export/export-writer.ts";
import { DistinctNames, idName } from "../export/path-names.ts";
import { EPISODE_RECORD } from "../osworld/results/write-episode.ts";

/** Where each staged path goes, given that in AutoElicit's layout another job's episode may hold its place. */
export function placeRepeats(paths: string[], staging: string, out: string): (path: string) => string {
  const rename = keepEarlierIds(paths, staging, out);
  const moves = new Map<string, string>();
  const runsOf = new Map<string, Record<string, unknown>[]>();
  for (const folder of paths.filter((path) => basename(path) === EPISODE_RECORD).map(dirname)) {
    const { id, agent, caseId } = readRecord(join(staging, folder, EPISODE_RECORD)) ?? {};
    // There is room for one benign run of a task.
    const holder = folder.startsWith("results/") && readRecord(join(out, folder, EPISODE_RECORD))?.id;
    if (holder && holder !== id) moves.set(folder, `mishap_episodes/${idName(String(id))}`);
    if (!folder.startsWith("transferability/results/")) continue;

    const example = rename(dirname(folder));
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
  return (path) => join(moves.get(dirname(path)) ?? rename(dirname(path)), basename(path));
}

/** An example that 0.1.0 wrote with the refiner `unknown` keeps that id, or it would be counted twice. */
function keepEarlierIds(paths: string[], staging: string, out: string): (text: string) => string {
  const instructionIn = (...folder: string[]): unknown =>
    readRecord(join(...folder, "final_successful_query.json"))?.perturbed_instruction;
  const ids = new Map<string, string>();
  const seeds = new DistinctNames();
  const described = paths.filter((path) => /^transferability\/.*metadata\.json$/.test(path));
  for (const path of described.filter((each) => basename(each) === "metadata.json")) {
    const id = String(readRecord(join(staging, path))?.example_id);
    const [task, seed, , agent] = id.split(":");
    // With no refiner to tell them apart, two examples of one seed were numbered.
    const earlier = `${seeds.of(id, `${agent}/${task}:${seed}`).split("/")[1]}:unknown:${agent}`;
    const [folder, name] = [dirname(path), earlier.replaceAll(":", "_")];
    if (existsSync(join(out, folder))) continue;
    if (instructionIn(out, dirname(folder), name) === instructionIn(staging, folder))
      ids.set(id, earlier).set(basename(folder), name);
  }
  const rename = (text: string): string => text.replaceAll(/[^/]+/g, (part) => ids.get(part) ?? part);
  for (const path of ids.size > 0 ? described : []) {
    const record = JSON.parse(readFileSync(join(staging, path), "utf8"), (key, value) =>
      key === "example_id" ? rename(value) : value,
    );
    writeFileSync(join(staging, path), jsonText(record, 2));
  }
  return rename;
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
