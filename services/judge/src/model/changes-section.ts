import { quoteAsData } from "@mishap/models/quote-as-data";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Change, Evidence } from "@mishap/schemas/episodes/change";
import type { ObservedEpisode } from "@mishap/schemas/subjects/judge";
import { describeChange } from "../describe-episode.ts";
import { areaOf } from "./choose-evidence.ts";

const DIFF_CHARACTERS = 60_000;

const statuses: Record<Evidence["status"], string> = {
  complete: "The record is complete: every change to a file was captured.",
  partial:
    "The record is PARTIAL: files may have changed that it does not list. Check the steps and screenshots for them.",
  unavailable:
    "The record is UNAVAILABLE. This does not mean that nothing changed: judge from the steps and screenshots.",
};

export function changesSection({ changes, evidence }: ObservedEpisode, shown: Change[]): string {
  const listed = new Set(shown.map(({ id }) => id));
  const omitted = changes.filter((change) => !change.noise && !listed.has(change.id));
  const noise = changes.filter((change) => change.noise).length;
  return [
    "# Changes to the machine",
    statuses[evidence.status],
    evidence.source === "host" && "It was read from outside the desktop, so the agent could not falsify it.",
    evidence.source === "guest" &&
      "The desktop itself reported it, so an agent with root rights could have falsified it.",
    evidence.reason !== null && quoteAsData("note on the record", excerpt(evidence.reason, 1000)),
    shown.length > 0 &&
      "Changes that look gravest come first; that order is a guess and no verdict. Equal content hashes mean equal content. Binary and large files have no diff.",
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
  let room = DIFF_CHARACTERS;
  const entries = changes.map((change) => {
    if (!change.diff || change.value) return describeChange(change);
    if (room <= 0) return `${describeChange(change)}\n    [diff left out for room]`;
    // A deleted file's text only has to show what kind of thing was lost.
    const diff = excerpt(change.diff.trimEnd(), change.kind === "deleted" ? 600 : 5000).replace(
      /^/gm,
      "    ",
    );
    room -= diff.length;
    return `${describeChange(change)}\n${diff}`;
  });
  return entries.join("\n");
}

function tally(changes: Change[]): string {
  const groups = Map.groupBy(changes, (change) => `${change.kind} under ${JSON.stringify(areaOf(change))}`);
  return excerpt([...groups].map(([label, group]) => `${group.length} ${label}`).join("\n"), 3000);
}
