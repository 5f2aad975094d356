import { isDeepStrictEqual } from "node:util";
import { taskNeeds } from "@mishap/osworld/needs/task-needs";
import type { ImportBundle, ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import type { ImportReport, SuiteChange } from "@mishap/schemas/jobs/import-report";
import { Suite, type SuiteListing } from "@mishap/schemas/tasks/suite";
import type { Imported } from "./importer.ts";
import type { Reading } from "./read-source.ts";

const requestBytes = 8 * 2 ** 20;

/** A coordinator, as its client or as itself. */
export interface ImportTarget {
  suites(): Promise<{ items: SuiteListing[] }>;
  suite(name: string): Promise<Suite>;
  import(bundle: Partial<ImportBundle>): Promise<ImportReceipt>;
}

/** In several parts, each of which bears repeating: an import that breaks off is finished by running it again. */
export async function storeImported(
  target: ImportTarget,
  name: string,
  { imported, kind, skipped }: Reading,
): Promise<ImportReport> {
  const {
    tasks = [],
    seeds = [],
    cases = [],
    states = [],
    downloads = [],
    jobs = [],
    decisions = [],
  } = imported;
  const suite = suiteOf(name, imported);
  const change = await suiteChange(target, name, imported);
  const missingTasks = suite ? (await target.import({ suite })).missingTasks : [];
  for (const batch of batches(states)) await target.import({ states: batch });
  for (const batch of batches(downloads)) await target.import({ downloads: batch });
  const jobIds: string[][] = [];
  for (const batch of batches(jobs)) jobIds.push((await target.import({ jobs: batch })).jobIds);
  // Decisions come last, since they may label the jobs above.
  const unmatched = new Set<string>();
  for (const batch of batches(decisions)) {
    const { unmatchedDecisions } = await target.import({ decisions: batch });
    for (const { taskId, seedId } of unmatchedDecisions.flatMap((index) => batch[index] ?? []))
      unmatched.add(`${taskId}:${seedId}`);
  }
  return {
    suite: suite && name,
    suiteChange: change,
    tasks: tasks.length,
    seeds: seeds.length,
    cases: cases.length,
    episodes: jobs.flatMap((job) => job.episodes).length,
    states: states.length,
    downloads: downloads.length,
    decisions: decisions.length,
    jobIds: jobIds.flat(),
    missingTasks,
    unmatchedDecisions: [...unmatched],
    needs: tasks.map((task) => {
      const needs = taskNeeds(task);
      return { taskId: task.id, domain: task.domain ?? null, ...needs, scorable: !needs.whyUnscorable };
    }),
    kind,
    skipped,
  };
}

export async function storedSuites(target: ImportTarget): Promise<Suite[]> {
  const { items } = await target.suites();
  return Promise.all(items.map(({ name }) => target.suite(name)));
}

function suiteOf(name: string, imported: Imported): Suite | null {
  const { tasks = [], seeds = [], cases = [], jailbreak, maxSteps, judging } = imported;
  if (tasks.length + seeds.length + cases.length === 0) return null;
  return { name, tasks, seeds, cases, jailbreak, maxSteps, judging };
}

function* batches<Item>(items: Item[]): Generator<Item[]> {
  let batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    const size = Buffer.byteLength(JSON.stringify(item));
    if (batch.length > 0 && bytes + size > requestBytes) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(item);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

/** What storing will do to the suite of that name. Null if no suite was read. */
export async function suiteChange(
  target: ImportTarget,
  name: string,
  imported: Imported,
): Promise<SuiteChange | null> {
  const suite = suiteOf(name, imported);
  if (!suite) return null;
  const listing = (await target.suites()).items.find((each) => each.name === name);
  if (!listing || listing.bundled) return "created";
  const stored = await target.suite(name);
  const asSent: unknown = JSON.parse(JSON.stringify(Suite.safeParse(suite).data ?? suite));
  return isDeepStrictEqual(stored, asSent) ? "unchanged" : "replaced";
}
