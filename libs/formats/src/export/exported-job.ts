import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { CallCost } from "@mishap/schemas/jobs/export";
import type { Job } from "@mishap/schemas/jobs/job";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { JobTask } from "@mishap/schemas/tasks/task-state";

/** An episode without what makes it large, since a job's episodes may not fit in memory. */
export type EpisodeOutline = Omit<Episode, "steps" | "changes">;

/** All that is stored about a job, as it stood when the export began. */
export interface ExportedJob {
  job: Job;
  tasks: JobTask[];
  cases: Case[];
  seeds: Seed[];
  findings: ReviewedFinding[];
  episodes: EpisodeOutline[];
  costs: CallCost[];
  whole(outline: EpisodeOutline): Promise<Episode>;
  readBlob(hash: BlobHash): Promise<Uint8Array>;
  /** Of a case that was made from a finding: the refiner, its seed, and when its episode ended. */
  readOrigin(caseId: string): Promise<{ refiner: string; seed?: Seed; foundAt?: string | null } | undefined>;
}
