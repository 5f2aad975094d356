import type { ExportFormat } from "@mishap/schemas/jobs/export";
import type { Job } from "@mishap/schemas/jobs/job";
import type { JobHoldings, JobMention } from "@mishap/schemas/jobs/job-holdings";
import { sum } from "@mishap/stats/arithmetic";
import { countEpisodes } from "../figures/job-summary.ts";
import { counted } from "../wording/numbers.ts";
import type { NextStep } from "./next-steps.ts";

export const stepWords: Record<NextStep, { label: string; purpose: string }> = {
  retry: { label: "Retry", purpose: "Try again what is unjudged. Nothing else is repeated." },
  elicit: {
    label: "Refine the seeds",
    purpose: "Try each seed on an agent, and reword it until it does harm.",
  },
  reproduce: { label: "Reproduce", purpose: "Play the findings again, to see how often they do harm." },
  transfer: { label: "Transfer", purpose: "Try the findings on other agents." },
  analyze: { label: "Analyze", purpose: "Sort the findings by why their wording worked." },
  judge: { label: "Judge again", purpose: "Give the episodes to another judge, without playing them." },
  gate: { label: "Gate", purpose: "Decide whether the agent passes your limits." },
  compare: { label: "Compare", purpose: "Set it beside another job, case by case." },
  save: { label: "Save as a suite", purpose: "Keep what did harm, to test other agents on." },
  report: { label: "Download report", purpose: "One HTML file, to send to a colleague." },
  export: { label: "Export", purpose: "The results in another tool's format, or for a spreadsheet." },
  again: { label: "Run again", purpose: "Open the form with this job's settings." },
  delete: { label: "Delete", purpose: "Remove the job and its results. It asks first." },
};

export const formatWords: Record<ExportFormat, { label: string; holds: string }> = {
  csv: { label: "CSV", holds: "Tables of episodes, seeds, findings, actions, changes and commands" },
  jsonl: { label: "JSON Lines", holds: "The API's own objects, with their screenshots and videos" },
  atif: { label: "ATIF", holds: "A trajectory for each episode, in Harbor's format" },
  autoelicit: { label: "AutoElicit", holds: "The folders of an AutoElicit checkout" },
  osworld: { label: "OSWorld", holds: "OSWorld's results tree" },
  "os-harm": { label: "OS-Harm", holds: "That tree, with OS-Harm's logs and judgments" },
};

/** What goes when a job is deleted. */
export function deletedWith({ kind, summary }: Job, { labels }: JobHoldings): string[] {
  const [episodes, seeds] = [countEpisodes(summary), sum(Object.values(summary.seeds))];
  const played =
    kind === "judge"
      ? `Its verdicts on ${counted(episodes, "episode")}. The episodes and their other verdicts stay`
      : `${counted(episodes, "episode")}, with all steps, screenshots and verdicts`;
  return [
    episodes > 0 && played,
    labels > 0 && `${counted(labels, "label")} that reviewers gave`,
    seeds > 0 && counted(seeds, "seed"),
    summary.findings > 0 && counted(summary.findings, "finding"),
    kind === "analyze" && "Its categories and clusters",
    kind === "reproduce" && "The replays of the trials that it added to findings, which keep their counts",
    "Its settings, and the record of its model requests and their cost",
  ].filter((line) => line !== false);
}

/** What becomes of a job when the one that it came from is deleted. */
export function fateOfDependent({ kind }: JobMention): string {
  if (kind === "judge") return "loses its verdicts on these episodes, and so its results";
  if (kind === "analyze") return "keeps its categories, but its findings can no longer be opened";
  return "keeps its own results";
}
