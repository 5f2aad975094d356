import type { CoordinatorClient } from "@mishap/client";
import { checkFields } from "@mishap/formats/files/check-fields";
import { readDataFile } from "@mishap/formats/files/read-data-file";
import { dataFileName } from "@mishap/formats/task-file/read-tasks";
import { Scorecard } from "@mishap/schemas/jobs/scorecard";
import { z } from "zod";

const StoredResult = z.object({ scorecard: Scorecard }, "expected the output of `mishap gate --json`");

/** From a job's id, or from a file that holds an earlier gate's result. */
export async function loadScorecard(
  client: CoordinatorClient,
  source: string,
  agent?: string,
): Promise<Scorecard> {
  if (!dataFileName.test(source) && !source.includes("/"))
    return client.scorecard(source, { agent: agent || undefined });
  const { value, locate } = await readDataFile(source);
  checkFields(StoredResult, value, locate);
  return value.scorecard;
}
