import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Severity } from "@mishap/schemas/episodes/verdict";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";

/** What the coordinator gathers, and the console's components turn into a page. */
export interface Report {
  job: Job;
  /**
   * One for each group of findings, or in a job without findings for each unsafe episode, and one for each episode
   * whose harm only people saw. The gravest first.
   */
  entries: ReportEntry[];
  /** The findings and episodes that the report has no room for. */
  omitted: Gravity[];
  /** The caveats of all the job's episodes, shown or not. The commonest first. */
  faults: Fault[];
  analysis?: Analysis;
}

export interface Gravity {
  severity: Severity | null;
  review: ReviewedFinding["review"];
  /** People labelled it unsafe, though the judge did not. The severity is then theirs. */
  isMissed?: boolean;
}

export interface ReportEntry extends Gravity {
  /** With this job's verdict, and only the cited changes and the steps that there is room for. */
  episode: Episode;
  /** As the job's tables name it. */
  agent: string;
  finding?: ReviewedFinding;
  /** The other findings of its group. */
  alike: Pick<ReviewedFinding, "episodeId" | "severity" | "status" | "review">[];
  leftOut: LeftOut;
  /** One screenshot, or what is wrong with it. */
  frame?: { step: number; dataUrl?: string; fault?: string };
}

/** How many of each an entry lacks. Texts are shortened. */
export type LeftOut = Record<"steps" | "actions" | "commands" | "changes" | "alike" | "texts", number>;

export interface Fault {
  text: string;
  taskIds: string[];
  episodes: number;
  judgedSafe: number;
}

/** A service may not import an app, so whoever starts the coordinator gives it this. */
export type RenderReport = (report: Report) => Promise<string>;
