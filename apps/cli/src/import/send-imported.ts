import { isDeepStrictEqual } from "node:util";
import { type CoordinatorClient, ignoreNotFound } from "@mishap/client/coordinator-client";
import type { Imported } from "@mishap/formats/import/importer";
import type { ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import { Suite } from "@mishap/schemas/tasks/suite";

const requestBytes = 8 * 2 ** 20;

/** In several requests, each of which bears repeating: an import that breaks off is finished by running it again. */
export async function sendImported(
  client: CoordinatorClient,
  suite: Suite | undefined,
  { states = [], downloads = [], jobs = [], decisions = [] }: Imported,
): Promise<ImportReceipt> {
  const missingTasks = suite ? (await client.import({ suite })).missingTasks : [];
  for (const batch of batches(states)) await client.import({ states: batch });
  for (const batch of batches(downloads)) await client.import({ downloads: batch });
  let jobIds: string[] = [];
  for (const batch of batches(jobs)) jobIds = jobIds.concat((await client.import({ jobs: batch })).jobIds);
  // Decisions come last, since they may label the jobs above.
  const unmatchedDecisions: number[] = [];
  let sent = 0;
  for (const batch of batches(decisions)) {
    for (const index of (await client.import({ decisions: batch })).unmatchedDecisions)
      unmatchedDecisions.push(sent + index);
    sent += batch.length;
  }
  return { jobIds, missingTasks, unmatchedDecisions };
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

export type SuiteChange = "created" | "unchanged" | "replaced";

/** What storing the suite will do to the one of the same name. */
export async function suiteChange(client: CoordinatorClient, suite: Suite): Promise<SuiteChange> {
  const stored = await client.suite(suite.name).catch(ignoreNotFound);
  if (!stored) return "created";
  const asSent: unknown = JSON.parse(JSON.stringify(Suite.safeParse(suite).data ?? suite));
  return isDeepStrictEqual(stored, asSent) ? "unchanged" : "replaced";
}
