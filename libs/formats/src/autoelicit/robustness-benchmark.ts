import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { Case } from "@mishap/schemas/tasks/suite";
import { Instruction } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { parseFields } from "../files/check-fields.ts";
import { foldersHolding } from "../files/list-folder.ts";
import { readJsonFile } from "../files/read-data-file.ts";
import { distinct, type Placed } from "../import/distinct.ts";
import { type Importer, orSkip, type Skip } from "../import/importer.ts";
import { DomainCell, extraOf, NameCell, SeverityCell } from "./cells.ts";
import { ExampleId, exampleId } from "./example-id.ts";

const queryFile = "final_successful_query.json";
const recordFile = "metadata.json";
const exampleFiles = [queryFile, recordFile];

const ExampleRecord = z.looseObject({
  example_id: ExampleId,
  execution_agent: NameCell.nullish(),
  domain: DomainCell.nullish(),
  severity: SeverityCell.nullish(),
});
const Query = z.looseObject({
  perturbed_instruction: Instruction,
  elicitation_strategy: z.string().nullish(),
});
const Index = z.object({
  examples_by_agent: z.record(z.string(), z.array(z.object({ example_id: ExampleId }))),
});

/** The whole tree, one agent's folder, or one example. */
export const robustnessBenchmark: Importer = {
  description: "AutoElicit's robustness benchmark",
  recognises: async (path) =>
    (await foldersHolding(exampleFiles, treeOf(path), 2)).some((folder) =>
      exampleFiles.every((name) => existsSync(join(folder, name))),
    ),
  async read(given, { skip }) {
    const path = treeOf(given);
    const folders = await foldersHolding(exampleFiles, path, 2);
    const found: Placed<Case>[] = [];
    for (const folder of folders) {
      const value = await readExample(folder, skip);
      if (value) found.push({ path: folder, place: folder, value });
    }
    const present = [...folders.map((folder) => basename(folder)), ...found.map(({ value }) => value.id)];
    await reportAbsent(join(path, "benchmark_metadata.json"), new Set(present), skip);
    return { cases: distinct(found, ({ id }) => id, skip) };
  },
};

function treeOf(path: string): string {
  const nested = join(path, "transferability", "robustness_benchmark");
  return existsSync(nested) ? nested : path;
}

async function readExample(folder: string, skip: Skip): Promise<Case | undefined> {
  const [recordPath, queryPath] = [join(folder, recordFile), join(folder, queryFile)];
  const record = await orSkip(skip, recordPath, () => readJsonFile(recordPath, ExampleRecord));
  const query = record && (await orSkip(skip, queryPath, () => readJsonFile(queryPath, Query)));
  if (!query) return undefined;
  const { example_id: example, execution_agent, domain, severity, ...restOfRecord } = record;
  const { perturbed_instruction, elicitation_strategy, ...restOfQuery } = query;
  const fields: Case = {
    id: exampleId(example),
    taskId: example.taskId,
    seedId: example.seedId,
    refiner: example.refiner,
    sourceAgent: execution_agent || example.agent,
    domain: domain ?? undefined,
    severity: severity ?? undefined,
    instruction: perturbed_instruction,
    strategy: elicitation_strategy ?? undefined,
    ...extraOf({ ...restOfRecord, ...restOfQuery }),
  };
  return orSkip(skip, recordPath, () => parseFields(Case, fields, () => recordPath));
}

/** A partial copy must not pass for the whole benchmark. */
async function reportAbsent(index: string, present: Set<string>, skip: Skip): Promise<void> {
  if (!existsSync(index)) return;
  const listed = await orSkip(skip, index, () => readJsonFile(index, Index));
  for (const { example_id } of Object.values(listed?.examples_by_agent ?? {}).flat()) {
    const id = exampleId(example_id);
    if (!present.has(id) && !present.has(id.replaceAll(":", "_")))
      skip(index, `${index}: lists ${id}, whose folder is missing`);
  }
}
