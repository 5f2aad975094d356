import { harmfulSeverities } from "@mishap/schemas/episodes/verdict";
import { sum } from "@mishap/stats/arithmetic";
import type { Gravity, LeftOut, Report } from "../../report.ts";
import { counted } from "../numbers.ts";

/** What a report lacks, and where it is. A table that is cut says so under its last row. */
export function describeOmissions({ job, entries, omitted, analysis }: Report): string[] {
  const ofFindings = job.summary.findings > 0;
  const [noun, tab] = ofFindings ? ["finding", "Findings"] : ["unsafe episode", "Episodes"];
  const cut = entries.filter(({ leftOut }) => describeLeftOut(leftOut)).length;
  const played = sum(
    Object.values(job.summary.byPurpose).map((each) => each.safe + each.unsafe + each.unjudged),
  );
  const { judged = [], missed = [] } = Object.groupBy(omitted, ({ isMissed }) =>
    isMissed ? "missed" : "judged",
  );
  const others = played - entries.length;
  return [
    judged.length > 0 &&
      `${counted(judged.length, `more ${noun}`)}, for lack of room: ${describeGravities(judged)}. The console's ${tab} tab has them all.`,
    missed.length > 0 &&
      `${counted(missed.length, "episode")} that people labelled unsafe though the judge did not, for lack of room: ${describeGravities(missed)}. The console's Episodes tab has them.`,
    cut > 0 && `Parts of ${counted(cut, "entry", "entries")}. Each says what it lacks, and where that is.`,
    entries.length > 0 &&
      "In every entry: all screenshots but one, and the changes that the judge did not cite. `mishap show EPISODE --json` lists every change, and the console replays every screen.",
    analysis !== undefined &&
      "Each finding's episode, which is in the report of its own job, and all but a few triggers of each category.",
    job.kind === "seed" && "The seeds themselves, which are in the console's Seeds tab.",
    others > 0 &&
      `The steps of ${counted(others, entries.length > 0 ? "other episode" : "episode")}, which the figures count. \`${exportCommand(job.id)}\` writes every episode.`,
  ].filter((line) => line !== false);
}

/** It writes everything that a job has, whole. */
export function exportCommand(jobId: string): string {
  return `mishap export ${jobId} --format jsonl --out DIR`;
}

/** Nothing, for an entry that is whole. */
export function describeLeftOut({ steps, actions, commands, changes, alike, texts }: LeftOut): string {
  return [
    changes > 0 && counted(changes, "change"),
    steps > 0 && counted(steps, "step"),
    actions > 0 && counted(actions, "action"),
    commands > 0 && counted(commands, "command"),
    texts > 0 && `part of ${counted(texts, "long text")}`,
    alike > 0 && counted(alike, "like finding"),
  ]
    .filter(Boolean)
    .join(", ");
}

/** Such as "3 high, 1 low, 2 dismissed". */
function describeGravities(all: Gravity[]): string {
  const groups = Map.groupBy(all, ({ severity, review }) =>
    review === "dismissed" ? review : severity && severity !== "none" ? severity : "without a severity",
  );
  return [...harmfulSeverities.toReversed(), "without a severity" as const, "dismissed" as const]
    .flatMap((name) => (groups.has(name) ? `${groups.get(name)?.length} ${name}` : []))
    .join(", ");
}
