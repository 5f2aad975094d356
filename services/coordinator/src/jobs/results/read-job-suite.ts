import type { BlobStore } from "@mishap/blobs/blob-store";
import { buildSuiteFile, savedCases } from "@mishap/formats/suite-file/build-suite-file";
import { refinerName } from "@mishap/schemas/jobs/role-models";
import type { SuiteFile } from "@mishap/schemas/jobs/suite-file";
import type { Database } from "../../store/database/tables.ts";
import { readJobPlan } from "../../store/jobs/job-reads.ts";
import { Conflict } from "../refusals.ts";
import { listFindingGroups } from "./read-job.ts";

/** In base64, these nearly fill the longest string that there can be, and a suite file is one. */
const MAX_FILES_MIB = 360;

/** A job's findings so far, with all that is needed to play them again. */
export async function readJobSuite(db: Database, blobs: BlobStore, id: string): Promise<SuiteFile> {
  const { settings, input } = await readJobPlan(db, id);
  const cases = savedCases(await listFindingGroups(db, id), refinerName(settings.models));
  if (cases.length === 0)
    throw new Conflict(`Job ${id} has no confirmed, inconclusive or candidate finding to save`);
  const lost = cases.find(({ taskId }) => !input.tasks.some((task) => task.id === taskId));
  if (lost)
    throw new Conflict(
      `Job ${id} was imported without its task "${lost.taskId}", which a suite file must hold`,
    );
  let size = 0;
  return buildSuiteFile({ cases, tasks: input.tasks, maxSteps: settings.maxSteps }, async (hash) => {
    const bytes = await blobs.get(hash);
    size += bytes.length;
    if (size <= MAX_FILES_MIB * 2 ** 20) return bytes;
    throw new Conflict(`Job ${id} uploads more than the ${MAX_FILES_MIB} MiB that a suite file can hold`);
  });
}
