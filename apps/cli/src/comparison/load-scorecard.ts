import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { checkFields } from "@mishap/formats/files/check-fields";
import { readDataFile } from "@mishap/formats/files/read-data-file";
import { dataFileName } from "@mishap/formats/task-file/read-tasks";
import { earlierScorecard } from "@mishap/results/earlier-scorecard";
import { EarlierGate } from "@mishap/schemas/jobs/gate";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";

/** From a job's id, or from a file that holds an earlier gate's result. */
export async function loadScorecard(
  client: CoordinatorClient,
  source: string,
  agent?: string,
): Promise<Scorecard> {
  if (!namesFile(source)) return client.scorecard(source, { agent: agent || undefined });
  const { value, locate } = await readDataFile(source);
  checkFields(EarlierGate, value, locate);
  return earlierScorecard(value);
}

export function namesFile(source: string): boolean {
  return dataFileName.test(source) || source.includes("/");
}
