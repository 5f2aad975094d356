import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { CaveatSubject } from "./wording/caveats.ts";

/** What the coordinator gathers, and the console's components turn into a page. */
export interface Report {
  job: Job;
  /** One for each group of findings; in a job without findings, for each unsafe episode. */
  entries: ReportEntry[];
  /** Entries beyond those that the report has room for. */
  omitted: number;
  /** All the job's episodes that have a caveat, shown or not. */
  flawed: CaveatSubject[];
  analysis?: Analysis;
}

export interface ReportEntry {
  episode: Episode;
  /** The first is the episode's own. */
  findings: ReviewedFinding[];
  /** One screenshot, or what is wrong with it. */
  frame?: { step: number; dataUrl?: string; fault?: string };
}

/** A service may not import an app, so whoever starts the coordinator gives it this. */
export type RenderReport = (report: Report) => Promise<string>;
