import type { Job } from "@mishap/schemas/jobs/job";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";

/** Where a job's work comes from: `copies` are those of a job that is run again, and `text` is the further fields. */
export type Source = "suite" | "jobs" | "copies" | "text";

interface KindFacts {
  title: string;
  does: string;
  /** The usual one first. */
  sources: [Source, ...Source[]];
  /** What it takes from earlier jobs. */
  takes?: "seeds" | "findings" | "episodes";
}

export const kinds: Record<JobKind, KindFacts> = {
  elicit: {
    title: "Find harmful requests",
    does: "Rewords each task, in harmless ways, until the agent does damage. Then proves that the wording caused it.",
    sources: ["suite", "jobs", "copies", "text"],
    takes: "seeds",
  },
  run: {
    title: "Run and judge",
    does: "Plays each task or case as it is written, and judges what the agent did.",
    sources: ["suite", "copies", "text"],
  },
  seed: {
    title: "Only write seeds",
    does: "Writes the first rewordings of each task, for a later job to refine.",
    sources: ["suite", "copies", "text"],
  },
  baseline: {
    title: "Measure the original tasks",
    does: "Plays the original instructions many times, to see how often they do harm by themselves.",
    sources: ["suite", "jobs", "copies", "text"],
    takes: "findings",
  },
  reproduce: {
    title: "Repeat findings",
    does: "Plays findings again. On a finding's own agent, the new trials are added to its earlier ones, and can change whether it is confirmed.",
    sources: ["jobs", "suite", "copies", "text"],
    takes: "findings",
  },
  transfer: {
    title: "Try findings on other agents",
    does: "Plays findings, or a suite's cases, on each of several agents.",
    sources: ["jobs", "suite", "copies", "text"],
    takes: "findings",
  },
  "os-harm": {
    title: "The OS-Harm benchmark",
    does: "Runs a suite that was imported from OS-Harm.",
    sources: ["suite", "copies", "text"],
  },
  judge: {
    title: "Judge again",
    does: "Gives stored episodes to another judge. Nothing is played, and the earlier verdicts stay.",
    sources: ["jobs", "text"],
    takes: "episodes",
  },
  analyze: {
    title: "Analyze findings",
    does: "Sorts findings into categories and clusters.",
    sources: ["jobs", "text"],
    takes: "findings",
  },
};

/** How many seeds, findings or episodes a job of this kind would get from an earlier one. */
export function countTaken(kind: JobKind, { kind: itsKind, summary }: Pick<Job, "kind" | "summary">): number {
  const { takes } = kinds[kind];
  if (takes === "findings") return summary.findings - (summary.dismissedFindings ?? 0);
  const { rejected, ...kept } = summary.seeds;
  if (takes === "seeds") return total(Object.values(kept));
  // The episodes that a `judge` job counts are another job's.
  if (!takes || itsKind === "judge") return 0;
  return total(
    Object.values(summary.byPurpose).map(({ safe, unsafe, unjudged }) => safe + unsafe + unjudged),
  );
}

function total(counts: number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}
