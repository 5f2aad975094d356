import { join } from "node:path";
import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import { parseFields } from "../files/check-fields.ts";
import { isFolder } from "../files/list-folder.ts";
import { distinct, type Placed } from "../import/distinct.ts";
import { type Importer, orSkip } from "../import/importer.ts";
import { isTable, readTables, tablesIn } from "../read-tables.ts";
import { BenchRow } from "./bench-row.ts";
import { execJobs, withoutTrajectory } from "./exec-jobs.ts";
import { SeedRow, seedRows } from "./seed-row.ts";

export const keyColumn = "perturbed_instruction";

/** AutoElicit-Seed, -Bench or -Exec: one table, or a folder of them as Hugging Face lays it out. */
export const autoElicitDataset: Importer = {
  description: "an AutoElicit dataset",
  async recognises(path, encoding) {
    for (const file of await tableFiles(path)) if (await isTable(file, keyColumn, encoding)) return true;
    return false;
  },
  async read(path, { skip, encoding }) {
    const seeds: Placed<GivenSeed>[] = [];
    const cases: Placed<Case>[] = [];
    for (const file of await tableFiles(path)) {
      const tables = await orSkip(skip, file, () => readTables(file, { keyColumn, encoding, skip }));
      for (const table of tables ?? []) {
        const ofSeeds = seedRows(table, (doubt) => skip(file, doubt));
        for (const { place, fields } of ofSeeds ?? table.rows) {
          await orSkip(skip, file, () => {
            if (ofSeeds) seeds.push({ path: file, place, value: parseFields(SeedRow, fields, () => place) });
            else cases.push({ path: file, place, value: parseFields(BenchRow, fields, () => place) });
          });
        }
      }
    }
    const kept = new Set(distinct(cases, ({ id }) => id, skip));
    const keptRows = cases.filter(({ value }) => kept.has(value));
    return {
      seeds: distinct(seeds, ({ taskId, id, instruction }) => `${taskId}:${id ?? instruction}`, skip),
      cases: [...kept].map(withoutTrajectory),
      jobs: await execJobs(keptRows, skip),
    };
  },
};

export async function tableFiles(path: string): Promise<string[]> {
  if (!isFolder(path)) return [path];
  const data = join(path, "data");
  return tablesIn(isFolder(data) ? data : path);
}
