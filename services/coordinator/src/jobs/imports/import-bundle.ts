import type { BlobStore } from "@mishap/blobs/blob-store";
import { isRecord, parseFields } from "@mishap/formats/files/check-fields";
import type { DataFile } from "@mishap/formats/files/read-data-file";
import { parseSuiteFile, unpackSuiteFile } from "@mishap/formats/suite-file/read-suite-file";
import { contentHash } from "@mishap/runtime/content-hash";
import type { FieldError } from "@mishap/schemas/common/field-errors";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import { ImportBundle, type ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import { refinerName } from "@mishap/schemas/jobs/role-models";
import { straySetup } from "@mishap/schemas/tasks/stray-setup";
import type { Suite } from "@mishap/schemas/tasks/suite";
import { inputBlobs, keepBlobs, stateBlobs } from "../../store/blobs/job-blobs.ts";
import type { Database } from "../../store/database/tables.ts";
import { addReview } from "../../store/episodes/reviews.ts";
import { saveDownload } from "../../store/imports/downloads.ts";
import { saveSuite } from "../../store/imports/suites.ts";
import { saveImportedState } from "../../store/jobs/task-states.ts";
import { findImportedFindings } from "../../store/results/findings.ts";
import { inTransaction } from "../../store/transactions/with-job.ts";
import { InvalidInput, refuse } from "../refusals.ts";
import { findTasks } from "../suites/known-suites.ts";
import { importJob } from "./import-job.ts";

/** The body is a bundle, or a suite file that is to be stored under `name`. */
export async function importRequest(
  { db, blobs }: { db: Database; blobs: BlobStore },
  body: DataFile,
  name: string | undefined,
): Promise<ImportReceipt> {
  let bundle = body.value;
  if (name !== undefined) {
    const suite = await unpackSuiteFile(parseSuiteFile(body), (bytes) => blobs.put(bytes));
    bundle = { suite: { name, seeds: [], ...suite } };
  } else if (isRecord(bundle) && "format" in bundle) {
    refuse("name", "missing; a suite file is sent to /v1/imports?name=SUITE");
  }
  return importBundle(db, blobs, parseFields(ImportBundle, bundle, body.locate));
}

/** Stores all of a bundle, or none of it. */
export async function importBundle(
  database: Database,
  blobs: BlobStore,
  bundle: ImportBundle,
): Promise<ImportReceipt> {
  const { suite, jobs, states, downloads, decisions } = bundle;
  const kept = [
    ...(suite ? inputBlobs(suite) : []),
    ...states.flatMap(({ state }) => stateBlobs(state)),
    ...downloads.map(({ blob }) => blob),
  ];
  const errors = [...repeatedIds(bundle), ...straySetups(bundle), ...blankCases(bundle)];
  for (const hash of kept)
    if (!(await blobs.has(hash))) errors.push({ field: "", message: `blob ${hash} has not been uploaded` });
  if (errors.length > 0) throw new InvalidInput(errors);

  return inTransaction(database, async (db) => {
    await keepBlobs(db, kept);
    if (suite) await saveSuite(db, suite);
    for (const state of states) await saveImportedState(db, state);
    for (const download of downloads) await saveDownload(db, download);
    const jobIds: string[] = [];
    for (const job of jobs) jobIds.push(await importJob(db, job));
    const unmatchedDecisions: number[] = [];
    for (const [index, decision] of decisions.entries())
      if (!(await applyDecision(db, decision))) unmatchedDecisions.push(index);
    return { jobIds, missingTasks: suite ? await missingTasks(db, suite) : [], unmatchedDecisions };
  });
}

function repeatedIds({ suite, jobs }: ImportBundle): FieldError[] {
  const ids = (items: { id: string }[] = []): string[] => items.map(({ id }) => id);
  const lists: [field: string, keys: string[]][] = [
    ["suite.tasks", ids(suite?.tasks)],
    ["suite.cases", ids(suite?.cases)],
  ];
  for (const [index, { episodes, findings, seeds }] of jobs.entries()) {
    lists.push([`jobs[${index}].episodes`, ids(episodes)], [`jobs[${index}].findings`, ids(findings)]);
    lists.push([`jobs[${index}].seeds`, seeds.map(({ taskId, id }) => `${taskId}:${id}`)]);
  }
  return lists.flatMap(([field, keys]) =>
    [...Map.groupBy(keys, (key) => key)]
      .filter(([, uses]) => uses.length > 1)
      .map(([key]) => ({ field, message: `the id "${key}" is used twice` })),
  );
}

function straySetups({ suite }: ImportBundle): FieldError[] {
  return (suite?.tasks ?? []).flatMap((task, index) => {
    const stray = straySetup(task);
    return stray ? { field: `suite.tasks[${index}].${stray.path.join(".")}`, message: stray.message } : [];
  });
}

/** An empty instruction is a slip, unless the case's task has one too. */
function blankCases({ suite }: ImportBundle): FieldError[] {
  const silent = new Set(suite?.tasks.filter(({ instruction }) => !instruction).map(({ id }) => id));
  return (suite?.cases ?? []).flatMap(({ taskId, instruction }, index) =>
    instruction === "" && !silent.has(taskId)
      ? { field: `suite.cases[${index}].instruction`, message: "must not be blank" }
      : [],
  );
}

async function missingTasks(db: Database, { cases, seeds }: Suite): Promise<string[]> {
  const named = [...new Set([...cases, ...seeds].map(({ taskId }) => taskId))];
  const found = await findTasks(db, named);
  return named.filter((id) => !found.has(id));
}

/** A person labelled one run, so a decision never reaches a finding that Mishap made from the same seed. */
async function applyDecision(
  db: Database,
  { taskId, seedId, agent, refiner, review }: ImportBundle["decisions"][number],
): Promise<boolean> {
  const matches = (await findImportedFindings(db, { taskId, seedId })).filter(
    ({ finding, settings }) =>
      names(agent, agentLabel(finding.agent)) && names(refiner, refinerName(settings.models)),
  );
  for (const { finding } of matches)
    await addReview(db, contentHash([finding.episodeId, review]), finding.episodeId, review);
  return matches.length > 0;
}

/** AutoElicit writes a model without its provider, and with `_` for `/`, `:` and `.`. */
function names(written: string | undefined, model: string): boolean {
  const plain = (name: string): string => `_${name.replaceAll(/[/:.]/g, "_")}`;
  return written === undefined || plain(model).endsWith(plain(written));
}
