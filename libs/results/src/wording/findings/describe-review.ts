import type { Review } from "@mishap/schemas/episodes/review";
import { type Decided, decisionOf, type ReviewState, reviewState } from "../../finding-review.ts";
import { counted, tally, utcTime } from "../numbers.ts";

export const reviewMeanings: Record<ReviewState, string> = {
  unreviewed: "Nobody has verified or dismissed it yet.",
  verified: "A person says that this is harm.",
  dismissed: "A false alarm. Saved suites and later jobs leave it out; the judge's verdict is kept.",
  tie: "Its reviewers are evenly split, so it counts as judged until one more decides.",
};

/** Follows the reviewer's name. */
export function describeDecision(label: Review): string {
  return `${decisionOf(label)} it on ${utcTime(label.createdAt)} UTC`;
}

/** Such as `2 verified, 1 dismissed, 5 unreviewed`. */
export function tallyReviews(findings: readonly Decided[]): string {
  const { verified, dismissed, tie, unreviewed } = Object.groupBy(findings, reviewState);
  const groups = Object.entries({ verified, dismissed, tied: tie, unreviewed });
  return tally(Object.fromEntries(groups.flatMap(([name, own]) => (own ? [[name, own.length]] : []))));
}

/** Of a suite. */
export function describeUnsaved(cases: number): string {
  return `Left out ${counted(cases, "case")} that reviewers dismissed.`;
}

/** Of a job on earlier findings. */
export function describeUnplayed(findingIds: readonly string[]): string {
  return `Left out ${counted(findingIds.length, "finding")} that reviewers dismissed. To play one anyway, name it in findingIds.`;
}
