import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@mishap/runtime/sha256";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { VerdictStatus } from "@mishap/schemas/episodes/verdict";
import type { CallCost } from "@mishap/schemas/jobs/export";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { JobTask } from "@mishap/schemas/tasks/task-state";
import { Costs } from "./costs.ts";

/** The refiner that made a finding, its seed, and when its episode ended. */
interface Origin {
  refiner: string;
  seed?: Seed;
  foundAt?: string | null;
}

/** All that is stored about a job. */
export interface JobRecords {
  job: Job;
  tasks: JobTask[];
  cases: Case[];
  seeds: Seed[];
  findings: Finding[];
  episodes: AsyncIterable<Episode>;
  readBlob(hash: BlobHash): Promise<Uint8Array>;
  readCosts(): Promise<CallCost[]>;
  /** Of a case that was made from a finding. */
  readOrigin(caseId: string): Promise<Origin | undefined>;
}

/** An episode without what makes it large. */
export type EpisodeOutline = Omit<Episode, "steps" | "changes" | "summary" | "verdict" | "verdicts"> & {
  status: VerdictStatus;
};

export interface ExportedJob extends Omit<JobRecords, "episodes" | "readBlob" | "readCosts"> {
  costs: Costs;
  episodes: EpisodeOutline[];
  whole(outline: EpisodeOutline): Promise<Episode>;
}

/** Sets the episodes aside in `scratch`. They may not fit in memory, and a running job's would change under the export. */
export async function snapshot(records: JobRecords, scratch: string): Promise<ExportedJob> {
  const episodes: EpisodeOutline[] = [];
  for await (const episode of records.episodes) {
    await writeFile(join(scratch, sha256(episode.id)), JSON.stringify(episode));
    const { steps, changes, summary, verdict, verdicts, ...outline } = episode;
    episodes.push({ ...outline, status: verdict?.status ?? "unjudged" });
  }
  const whole: ExportedJob["whole"] = async ({ id }) =>
    JSON.parse(await readFile(join(scratch, sha256(id)), "utf8"));
  return { ...records, episodes, whole, costs: new Costs(await records.readCosts()) };
}
