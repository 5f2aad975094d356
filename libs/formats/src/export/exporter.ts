import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { JobTask } from "@mishap/schemas/tasks/task-state";

/** All that the API serves about a job. */
export interface JobArchive {
  job: Job;
  tasks: JobTask[];
  cases: Case[];
  seeds: Seed[];
  findings: Finding[];
  episodes: Episode[];
  readBlob(hash: BlobHash): Promise<Uint8Array>;
}

export interface ExportFolder {
  /** Each part is one name, whatever it holds, so that an id cannot lead out of the folder. */
  write(parts: string[], content: string | Uint8Array): Promise<void>;
}

export type Exporter = (archive: JobArchive, folder: ExportFolder) => Promise<void>;
