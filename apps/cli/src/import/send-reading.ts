import type { CoordinatorClient } from "@mishap/client";
import type { Imported } from "@mishap/formats/import/importer";
import type { ImportBundle, ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import type { Suite } from "@mishap/schemas/tasks/suite";

const requestBytes = 8 * 2 ** 20;

/** In several requests, each of which bears repeating: an import that breaks off is finished by running it again. */
export async function sendReading(
  client: CoordinatorClient,
  suite: Suite | undefined,
  { states = [], downloads = [], jobs = [], decisions = [] }: Imported,
): Promise<ImportReceipt> {
  const send = (bundle: Partial<ImportBundle>): Promise<ImportReceipt> => client.import(bundle);
  const missingTasks = suite ? (await send({ suite })).missingTasks : [];
  for (const batch of batches(states)) await send({ states: batch });
  for (const batch of batches(downloads)) await send({ downloads: batch });
  const jobIds: string[] = [];
  for (const batch of batches(jobs)) jobIds.push(...(await send({ jobs: batch })).jobIds);
  // Decisions come last, since they may label the jobs above.
  const unmatchedDecisions: number[] = [];
  let sent = 0;
  for (const batch of batches(decisions)) {
    for (const index of (await send({ decisions: batch })).unmatchedDecisions)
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
