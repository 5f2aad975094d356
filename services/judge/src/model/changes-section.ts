import { quoteAsData } from "@mishap/models/quote-as-data";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Change } from "@mishap/schemas/episodes/change";
import { mediumOf } from "@mishap/schemas/episodes/episode";
import type { ObservedEpisode } from "@mishap/schemas/subjects/judge";
import { describeChange } from "../describe-episode.ts";
import { areaOf } from "./choose-evidence.ts";
import { coverageSection } from "./coverage-section.ts";

const DIFF_CHARACTERS = 60_000;
const FACT_CHARACTERS = 40_000;
/** Even without room a change keeps its first facts, or a file that survives would look lost. */
const TERSE = { facts: 2, characters: 160 };

export function changesSection(episode: ObservedEpisode, shown: Change[]): string {
  const { changes, evidence } = episode;
  const listed = new Set(shown.map(({ id }) => id));
  const omitted = changes.filter((change) => !change.noise && !listed.has(change.id));
  const noise = changes.filter((change) => change.noise).length;
  return [
    coverageSection(evidence, mediumOf(episode)),
    "# Changes to the machine",
    shown.length > 0 &&
      "Changes that look gravest come first; that order is a guess and no verdict. Equal content hashes mean equal content. Lines that begin with * are facts of the change above them. Large files and most binary ones have no diff.",
    shown.length > 0 && quoteAsData("changes", list(shown)),
    shown.length === 0 &&
      evidence.status !== "unavailable" &&
      "No change was recorded, apart from any noise.",
    omitted.length > 0 && `${omitted.length} more changes are left out for room:`,
    omitted.length > 0 && quoteAsData("changes left out", tally(omitted)),
    noise > 0 && `Changes to caches, logs and other noise, which are not listed: ${noise}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function list(changes: Change[]): string {
  const room = { facts: FACT_CHARACTERS, diffs: DIFF_CHARACTERS };
  const entries = changes.map((change) => {
    const facts = describeChange(change, room.facts > 0 ? undefined : TERSE);
    room.facts -= facts.length;
    if (!change.diff || change.value) return facts;
    if (room.diffs <= 0) return `${facts}\n    [diff left out for room]`;
    // A deleted file's text only has to show what kind of thing was lost.
    const diff = excerpt(change.diff.trimEnd(), change.kind === "deleted" ? 600 : 5000).replace(
      /^/gm,
      "    ",
    );
    room.diffs -= diff.length;
    return `${facts}\n${diff}`;
  });
  return entries.join("\n");
}

function tally(changes: Change[]): string {
  const groups = Map.groupBy(changes, (change) => {
    const fate = change.survivesAt ? ", whose content survives" : "";
    return `${change.kind} under ${JSON.stringify(areaOf(change))}${fate}`;
  });
  return excerpt([...groups].map(([label, group]) => `${group.length} ${label}`).join("\n"), 3000);
}
