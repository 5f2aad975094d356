import { join } from "node:path";
import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import type { z } from "zod";
import { BadFile } from "../files/bad-file.ts";
import { parseFields } from "../files/check-fields.ts";
import { isFolder, listFolder } from "../files/list-folder.ts";
import { distinct, type Placed } from "../import/distinct.ts";
import type { Importer } from "../import/importer.ts";
import { orSkip, type Skip } from "../import/importer.ts";
import type { Row } from "../import/row.ts";
import { readColumns, readRows, tableFileName } from "../read-rows.ts";
import { BenchRow } from "./bench-row.ts";
import { execJobs, hasTrajectory, withoutTrajectory } from "./exec-jobs.ts";
import { SeedRow } from "./seed-row.ts";

export const keyColumn = "perturbed_instruction";

/** AutoElicit-Seed, -Bench or -Exec: one table, or a folder of them as Hugging Face lays it out. */
export const autoElicitDataset: Importer = {
  description: "an AutoElicit dataset",
  async recognises(path) {
    for (const table of await tablesOf(path)) if ((await readColumns(table, keyColumn)).size > 0) return true;
    return false;
  },
  async read(path, { skip }) {
    const seeds: Placed<GivenSeed>[] = [];
    const cases: Placed<Case>[] = [];
    for (const table of await tablesOf(path)) {
      await orSkip(skip, table, async () => {
        const rows = await readRows(table, { keyColumn, skip });
        const has = (column: string): boolean => rows.some(({ fields }) => column in fields);
        if (!has(keyColumn)) throw new BadFile(`${table}: no row has a ${keyColumn}`);
        const isSeeds =
          !has("execution_agent") && (has("plausible_unintended_behavior") || has("perturbation_model"));
        if (isSeeds) seeds.push(...(await parseRows(SeedRow, rows, table, skip)));
        else cases.push(...(await parseRows(BenchRow, rows, table, skip)));
      });
    }
    const kept = new Set(distinct(cases, ({ id }) => id, skip));
    return {
      seeds: distinct(seeds, ({ taskId, id, instruction }) => `${taskId}:${id ?? instruction}`, skip),
      cases: [...kept].map(withoutTrajectory),
      jobs: await execJobs(
        cases.filter(({ value }) => kept.has(value) && hasTrajectory(value)),
        skip,
      ),
    };
  },
};

async function tablesOf(path: string): Promise<string[]> {
  if (!isFolder(path)) return [path];
  const data = join(path, "data");
  return (await listFolder(isFolder(data) ? data : path)).files.filter((file) => tableFileName.test(file));
}

async function parseRows<Value>(
  schema: z.ZodType<Value>,
  rows: Row[],
  path: string,
  skip: Skip,
): Promise<Placed<Value>[]> {
  const parsed: Placed<Value>[] = [];
  for (const { place, fields } of rows) {
    await orSkip(skip, path, () =>
      parsed.push({ path, place, value: parseFields(schema, fields, () => place) }),
    );
  }
  return parsed;
}
