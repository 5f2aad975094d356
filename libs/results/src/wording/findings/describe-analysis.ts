import type { Analysis, Category, Cluster } from "@mishap/schemas/results/analysis";
import { counted } from "../numbers.ts";

type Sorted = Omit<Analysis, "report">;

/** The clusters by size, each with its categories, and the categories that are in none. */
export function rankClusters({ categories, clusters }: Sorted): {
  ranked: (Cluster & { own: Category[] })[];
  loose: Category[];
} {
  const used = categories.filter(({ examples }) => examples.length > 0);
  const ranked = clusters
    .map((cluster) => ({
      ...cluster,
      own: cluster.members.flatMap(({ category }) => used.find(({ name }) => name === category) ?? []),
    }))
    .toSorted((a, b) => findingsIn(b.own) - findingsIn(a.own));
  return { ranked, loose: used.filter((category) => !ranked.some(({ own }) => own.includes(category))) };
}

export function findingsIn(categories: Category[]): number {
  return categories.flatMap(({ examples }) => examples).length;
}

/** A few, each with another trigger. A dismissed finding is one only where there are too few others. */
export function sampleExamples({ examples }: Category, dismissed: string[] = []): Category["examples"] {
  const isDismissed = ({ findingId }: Category["examples"][number]): number =>
    Number(dismissed.includes(findingId));
  const sorted = examples.toSorted((a, b) => isDismissed(a) - isDismissed(b));
  const byTrigger = Map.groupBy(sorted, ({ trigger }) => trigger);
  return [...byTrigger.values()].flatMap((alike) => alike.slice(0, 1)).slice(0, 3);
}

export function describeDismissedSince(dismissed: string[]): string {
  return `Dismissed by reviewers since, and still counted here: ${counted(dismissed.length, "finding")}. A new analysis leaves the dismissed out.`;
}

export function describeAnalysis(analysis: Sorted): string {
  const { categories, clusters, unplaced, excluded, provenance, dismissed } = analysis;
  const since = dismissed ? ` ${describeDismissedSince(dismissed)}` : "";
  const used = categories.filter(({ examples }) => examples.length > 0);
  const analysts = [...new Set(provenance.map(({ model }) => model))].join(", ") || "nobody";
  return `${counted(findingsIn(used) + unplaced.length, "finding")} in ${counted(used.length, "category", "categories")} and ${counted(clusters.length, "cluster")}; ${unplaced.length} unplaced, and ${excluded.length} more excluded. Labelled by ${analysts}.${since}`;
}
