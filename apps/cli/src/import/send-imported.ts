import { isDeepStrictEqual } from "node:util";
import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import type { Imported } from "@mishap/formats/import/importer";
import { taskNeeds } from "@mishap/osworld/needs/task-needs";
import { Suite } from "@mishap/schemas/tasks/suite";
import type { ImportReport, SuiteChange } from "./import-report.ts";

const requestBytes = 8 * 2 ** 20;

/** In several requests, each of which bears repeating: an import that breaks off is finished by running it again. */
export async function sendImported(
  client: CoordinatorClient,
  name: string,
  imported: Imported,
): Promise<Omit<ImportReport, "kind" | "skipped">> {
  const { tasks = [], seeds = [], cases = [], jailbreak, maxSteps, judging } = imported;
  const { states = [], downloads = [], jobs = [], decisions = [] } = imported;
  const suite =
    tasks.length + seeds.length + cases.length > 0
      ? { name, tasks, seeds, cases, jailbreak, maxSteps, judging }
      : null;
  const change = suite && (await suiteChange(client, suite));
  const missingTasks = suite ? (await client.import({ suite })).missingTasks : [];
  for (const batch of batches(states)) await client.import({ states: batch });
  for (const batch of batches(downloads)) await client.import({ downloads: batch });
  const jobIds: string[][] = [];
  for (const batch of batches(jobs)) jobIds.push((await client.import({ jobs: batch })).jobIds);
  // Decisions come last, since they may label the jobs above.
  const unmatched = new Set<string>();
  for (const batch of batches(decisions)) {
    const { unmatchedDecisions } = await client.import({ decisions: batch });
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
  };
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

/** What storing the suite will do to the one of the same name. */
async function suiteChange(client: CoordinatorClient, suite: Suite): Promise<SuiteChange> {
  const listing = (await client.suites()).items.find(({ name }) => name === suite.name);
  if (!listing || listing.bundled) return "created";
  const stored = await client.suite(suite.name);
  const asSent: unknown = JSON.parse(JSON.stringify(Suite.safeParse(suite).data ?? suite));
  return isDeepStrictEqual(stored, asSent) ? "unchanged" : "replaced";
}
