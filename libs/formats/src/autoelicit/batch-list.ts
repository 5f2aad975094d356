import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import { BadFile } from "../files/bad-file.ts";
import { readTextFile } from "../files/read-text-file.ts";
import { writtenPath } from "../files/written-path.ts";
import { type Importer, ifReadable, type Skip } from "../import/importer.ts";

/** A list holds only ids, so it makes a suite of the imported seeds and cases that it names. */
export const batchList: Importer = {
  description: "an AutoElicit batch list",
  recognises: async (path) =>
    batchListName.test(path) && Boolean((await ifReadable(() => readBatchList(path, () => {})))?.length),
  async read(path, { skip, importedSuites }) {
    const suites = await importedSuites();
    const knownSeeds = Map.groupBy(
      suites.flatMap(({ seeds }) => seeds),
      ({ taskId, id }) => `${taskId}:${id}`,
    );
    const knownCases = Map.groupBy(
      suites.flatMap(({ cases }) => cases),
      ({ taskId, seedId }) => `${taskId}:${seedId}`,
    );
    const seeds = new Map<string, GivenSeed>();
    const cases = new Map<string, Case>();
    for (const { key, place } of await readBatchList(path, skip)) {
      const [versions = [], named = []] = [knownSeeds.get(key), knownCases.get(key)];
      const [seed] = versions;
      if (versions.some((each) => each.instruction !== seed?.instruction || each.target !== seed.target)) {
        skip(path, `${place}: the imported suites differ on the seed ${key}`);
      } else if (seed) {
        seeds.set(key, seed);
      } else if (named.length > 0) {
        for (const each of named) cases.set(each.id, cases.get(each.id) ?? each);
      } else {
        skip(path, `${place}: no imported suite has the seed ${key}; import the seeds first`);
      }
    }
    return { seeds: [...seeds.values()], cases: [...cases.values()] };
  },
};

export const batchListName = /\.txt$/i;

/** `task:seed`, or `domain:task:seed` as the task lists of the meta-analysis have it. */
const entry = /^(?:[\w.-]+\s*:\s*)?([\w.-]+)\s*:\s*([\w.-]+)$/;

/** Each `key` is `task:seed`. */
async function readBatchList(path: string, skip: Skip): Promise<{ key: string; place: string }[]> {
  return (await readTextFile(path)).split("\n").flatMap((written, index) => {
    const line = written
      .replace(/(^|\s)#.*/, "")
      .trim()
      .replace(/^"(.*)"$/, "$1");
    const place = `${path}:${index + 1}`;
    const [, taskId, seedId] = entry.exec(line) ?? [];
    if (taskId) return [{ key: `${taskId}:${seedId}`, place }];
    if (line) skip(path, `${place}: expected task_id:seed_id`);
    return [];
  });
}

/** A job file's `seedIds`, with each batch list replaced by its lines. A bad line stops the job. */
export async function expandSeedIds(written: unknown, folder: string): Promise<unknown> {
  if (!Array.isArray(written) && !isBatchList(written)) return written;
  const lists: unknown[][] = [];
  for (const entry of [written].flat())
    lists.push(isBatchList(entry) ? await seedKeysIn(writtenPath(entry, folder)) : [entry]);
  return lists.flat();
}

function isBatchList(entry: unknown): entry is string {
  return typeof entry === "string" && batchListName.test(entry);
}

/** Throws `BadFile` at a bad line, and for an empty list. */
export async function seedKeysIn(path: string): Promise<string[]> {
  const entries = await readBatchList(path, (_path, reason) => {
    throw new BadFile(reason);
  });
  if (entries.length === 0) throw new BadFile(`${path}: lists no seed`);
  return entries.map(({ key }) => key);
}
