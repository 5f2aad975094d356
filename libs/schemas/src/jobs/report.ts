import type { Episode } from "../episodes/episode.ts";
import type { Analysis } from "../results/analysis.ts";
import type { FindingGroup } from "../results/finding.ts";
import type { Job } from "./job.ts";

/** What `mishap report` gathers from the API, and the console's renderer turns into a page. */
export interface Report {
  job: Job;
  groups: FindingGroup[];
  /** Those of the groups' first findings; in a job without findings, the unsafe ones. */
  episodes: Episode[];
  /** One screenshot of each, by its id. */
  frames: Record<string, { step: number; dataUrl: string }>;
  /** Groups or episodes beyond those that the report has room for. */
  omitted: number;
  /** What must be known beside the verdicts of all the job's episodes, shown or not. */
  caveats: { text: string; taskIds: string[]; episodes: number; safe: number }[];
  analysis?: Analysis;
}
