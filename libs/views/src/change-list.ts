import { describeChange } from "@mishap/results/wording/describe-episode";
import type { Change } from "@mishap/schemas/episodes/change";
import { Fragment, createElement as h, type ReactNode } from "react";
import { Badge } from "./badge.ts";

const MOST_SHOWN = 100;
const MOST_OPEN = 3;

const tones: Record<string, string> = { "+": "added", "-": "removed", "@": "muted" };

export function ChangeList({ changes, cited = [] }: { changes: Change[]; cited?: string[] }): ReactNode {
  const isCited = ({ id }: Change): boolean => cited.includes(id);
  const items = changes
    .toSorted((a, b) => Number(isCited(b)) - Number(isCited(a)))
    .slice(0, MOST_SHOWN)
    .map((change, position) =>
      h("li", { key: change.id, className: isCited(change) ? "cited" : undefined }, entry(change, position)),
    );
  const more = changes.length - items.length;
  return h(
    "ul",
    { className: "changes" },
    items,
    more > 0 && h("li", { className: "muted" }, `and ${more} more`),
  );
}

function entry(change: Change, position: number): ReactNode {
  const { id, kind, diff } = change;
  const parts = [h(Badge, { value: kind }), " ", h("code", null, describeChange(change)), " "];
  const line = h(Fragment, null, ...parts, h("span", { className: "muted" }, id));
  if (!diff) return line;
  const hunks = diff
    // The line above already names the file.
    .replace(/^--- .*\n\+\+\+ .*\n/, "")
    .trimEnd()
    .split("\n")
    .map((text, key) => h("span", { key, className: tones[text[0] ?? ""] }, `${text}\n`));
  const open = position < MOST_OPEN && (kind !== "deleted" || position === 0);
  return h("details", { open }, h("summary", null, line), h("pre", { className: "diff" }, hunks));
}
