import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import type { Importer } from "../import/importer.ts";
import { ifReadable } from "../import/importer.ts";
import { batchListName, readBatchList } from "./read-batch-list.ts";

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
      if (
        versions.some(
          ({ instruction, target }) => instruction !== seed?.instruction || target !== seed.target,
        )
      ) {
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
