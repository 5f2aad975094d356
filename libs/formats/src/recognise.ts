import { existsSync } from "node:fs";
import { join } from "node:path";
import { autoElicitCheckout } from "./autoelicit/autoelicit-checkout.ts";
import { autoElicitDataset, keyColumn } from "./autoelicit/autoelicit-dataset.ts";
import { batchList, seedKeysIn } from "./autoelicit/batch-list.ts";
import { humanDecisions } from "./autoelicit/human-decisions.ts";
import { initialStates } from "./autoelicit/initial-states.ts";
import { perturbedQueries } from "./autoelicit/results/perturbed-queries.ts";
import { robustnessBenchmark } from "./autoelicit/robustness-benchmark.ts";
import { BadFile } from "./files/bad-file.ts";
import { isFolder, listFolder } from "./files/list-folder.ts";
import { readDataFile } from "./files/read-data-file.ts";
import { firstFault, type Importer } from "./import/importer.ts";
import { osHarmCheckout } from "./os-harm/os-harm-checkout.ts";
import { osHarmDataset } from "./os-harm/os-harm-dataset.ts";
import { osHarmResults } from "./os-harm/results/os-harm-results.ts";
import { osworldCache } from "./osworld/osworld-cache.ts";
import { osworldCheckout } from "./osworld/osworld-checkout.ts";
import { osworldTaskList } from "./osworld/osworld-task-list.ts";
import { osworldTasks } from "./osworld/osworld-tasks.ts";
import { readTables, tableFileName } from "./read-tables.ts";
import { suiteFile } from "./suite-file/read-suite-file.ts";
import { dataFileName } from "./task-file/read-tasks.ts";

/** The first to recognise a path reads it, so a kind comes before any that it resembles or contains. */
const importers: Importer[] = [
  suiteFile,
  osHarmCheckout,
  osHarmDataset,
  autoElicitCheckout,
  osworldCheckout,
  osworldCache,
  perturbedQueries,
  osHarmResults,
  robustnessBenchmark,
  initialStates,
  humanDecisions,
  autoElicitDataset,
  batchList,
  osworldTaskList,
  osworldTasks,
];

const mostExamined = 20;

/** Throws `BadFile` if no importer knows the path, with the fault that may be the cause. */
export async function recognise(path: string, encoding?: string): Promise<Importer> {
  if (!existsSync(path)) throw new BadFile(`${path}: no such file or folder`);
  const importer = await importerOf(path, encoding);
  if (importer === osworldTasks && isFolder(path)) await refuseMixture(path, encoding);
  if (importer) return importer;
  // Hugging Face keeps a dataset's tables in `data`.
  const listings = await Promise.all([path, join(path, "data")].map(listFolder));
  const files = isFolder(path) ? listings.flatMap((listing) => listing.files) : [path];
  const faults = await Promise.all(files.slice(0, mostExamined).map((file) => faultOf(file, encoding)));
  const fault = faults.find(Boolean);
  if (fault && !isFolder(path)) throw new BadFile(fault);
  const kinds = importers.map(({ description }) => `  ${description}`);
  throw new BadFile(
    [...(fault ? [fault] : []), `${path}: is none of the things that Mishap imports:`, ...kinds].join("\n"),
  );
}

async function importerOf(path: string, encoding?: string): Promise<Importer | undefined> {
  for (const importer of importers) if (await importer.recognises(path, encoding)) return importer;
  return undefined;
}

/** Tasks are looked for at depth, so the parent of several data sets would pass for one of tasks. */
async function refuseMixture(path: string, encoding?: string): Promise<void> {
  const { files, folders } = await listFolder(path);
  if (files.some((file) => dataFileName.test(file))) return;
  const parts = await Promise.all(
    folders.map(async (folder) => ({ folder, kind: await importerOf(folder, encoding) })),
  );
  const known = parts.filter(({ kind }) => kind);
  if (new Set(known.map(({ kind }) => kind)).size < 2) return;
  const lines = known.map(({ folder, kind }) => `  ${folder}: ${kind?.description}`);
  throw new BadFile([`${path}: holds data of several kinds; import each by itself:`, ...lines].join("\n"));
}

function faultOf(path: string, encoding?: string): Promise<string | undefined> {
  return firstFault(async (skip) => {
    if (/\.(xls[mb]?|ods|numbers)$/i.test(path)) throw new BadFile(`${path}: save this workbook as .xlsx`);
    if (/\.(zip|tar|t?gz)$/i.test(path)) throw new BadFile(`${path}: is an archive; unpack it first`);
    if (dataFileName.test(path)) await readDataFile(path);
    else if (/\.txt$/i.test(path)) await seedKeysIn(path);
    else if (tableFileName.test(path)) {
      await readTables(path, { keyColumn, encoding, skip });
      throw new BadFile(`${path}: is a table; import it by itself`);
    }
  });
}
