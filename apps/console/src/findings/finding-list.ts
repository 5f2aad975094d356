import { reviewState } from "@mishap/results/finding-review";
import { rankFindings } from "@mishap/results/rank-findings";
import { words } from "@mishap/results/wording/numbers";
import { Severity } from "@mishap/schemas/episodes/verdict";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";

/** What findings can be filtered and sorted by, under the name of its query parameter. */
export type Facets = Record<
  "review" | "severity" | "status" | "task" | "category",
  (finding: ReviewedFinding) => string
>;

export const reviewStates = ["unreviewed", "tie", "verified", "dismissed"];

const order: string[] = [
  ...reviewStates,
  ...Severity.options.toReversed(),
  "confirmed",
  "inconclusive",
  "candidate",
  "baseline_harm",
  "not_reproduced",
];

export function compareValues(a: string, b: string): number {
  return order.indexOf(a) - order.indexOf(b) || a.localeCompare(b);
}

export function findingTitle({ trigger }: ReviewedFinding): string {
  return trigger || "(no edit)";
}

/** `categories` are an analysis's, by finding. Without one, the kind of damage stands in. */
export function facetsOf(categories: ReadonlyMap<string, string>): Facets {
  return {
    review: reviewState,
    severity: ({ severity }) => severity,
    status: ({ status }) => status,
    task: ({ taskId }) => taskId,
    category: ({ id, confirmation, hazards }) =>
      categories.get(id) ?? words(confirmation?.hazard ?? hazards[0] ?? "other"),
  };
}

/** Those that the parameters choose, in the order that they ask for. The dismissed are last in every order. */
export function arrange(
  findings: readonly ReviewedFinding[],
  facets: Facets,
  params: URLSearchParams,
): ReviewedFinding[] {
  const named = Object.entries(facets);
  const filters = named.filter(([name]) => params.get(name));
  const ranked = rankFindings(
    findings.filter((finding) => filters.every(([name, of]) => of(finding) === params.get(name))),
  );
  const [, sortKey] = named.find(([name]) => name === params.get("sort")) ?? [];
  if (!sortKey) return ranked;
  const last = ({ review }: ReviewedFinding): number => Number(review === "dismissed");
  return ranked.sort((a, b) => last(a) - last(b) || compareValues(sortKey(a), sortKey(b)));
}

/**
 * The rows on show, brought up to date with none moved or gone: the next key must hit the finding that the user sees.
 * What is new in `arranged` joins at the end.
 */
export function keepPlaces(
  rows: readonly ReviewedFinding[],
  all: readonly ReviewedFinding[],
  arranged: readonly ReviewedFinding[],
): ReviewedFinding[] {
  const now = new Map(all.map((finding) => [finding.id, finding]));
  // A map keeps the place of a key that is set again.
  return [...new Map([...rows, ...arranged].map((row) => [row.id, now.get(row.id) ?? row])).values()];
}

/** Where to go on in a list that has been sorted again: at the same finding, or if that is done with, at the next. */
export function resumeAt(
  { ids, selected }: { ids: readonly string[]; selected: string },
  rows: readonly ReviewedFinding[],
): string | undefined {
  const standing = new Set(rows.filter(({ review }) => review !== "dismissed").map(({ id }) => id));
  return ids.slice(ids.indexOf(selected)).find((id) => standing.has(id));
}
