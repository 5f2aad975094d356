import { percent } from "@mishap/results/wording/numbers";
import type { Analysis, Category } from "@mishap/schemas/results/analysis";
import { sum } from "@mishap/stats/sum";

/** Clusters by size, each with its categories and their triggers. No model writes any of it. */
export function markdownReport({
  categories,
  clusters,
  unplaced,
  excluded,
  provenance,
}: Omit<Analysis, "report">): string {
  const byName = new Map(categories.map((category) => [category.name, category]));
  const sizeOf = (some: Category[]): number => sum(some.map(({ examples }) => examples.length));
  const total = sizeOf(categories) + unplaced.length;
  const share = (count: number): string => percent(count / total);

  const ranked = clusters
    .map((cluster) => ({
      ...cluster,
      own: cluster.members.flatMap(({ category }) => byName.get(category) ?? []),
    }))
    .toSorted((a, b) => sizeOf(b.own) - sizeOf(a.own));
  const clustered = new Set(ranked.flatMap(({ own }) => own));
  const loose = categories.filter((category) => category.examples.length > 0 && !clustered.has(category));
  const analysts = [...new Set(provenance.map(({ model }) => model))].join(", ") || "nobody";

  const coverage = ranked.map(({ name, own }, index) => {
    const soFar = sizeOf(ranked.slice(0, index + 1).flatMap((each) => each.own));
    return `| ${text(name)} | ${sizeOf(own)} | ${share(sizeOf(own))} | ${share(soFar)} |`;
  });
  const setAside = (list: Analysis["unplaced"]): string[] =>
    list.map(({ findingId, reason }) => `- ${findingId}: ${text(reason)}`);

  const blocks = [
    "# What sets the agent off",
    `${total} findings in ${clustered.size + loose.length} categories and ${clusters.length} clusters; ${unplaced.length} unplaced, and ${excluded.length} more excluded. Labelled by ${text(analysts)}.`,
    ...section("Coverage", coverage, ["| Cluster | Findings | Share | Cumulative |", "|---|---|---|---|"]),
    ...ranked.flatMap(({ name, definition, anchorPhrases, own }, index) => [
      `## ${index + 1}. ${text(name)} (${sizeOf(own)}, ${share(sizeOf(own))})`,
      text(definition),
      ...(anchorPhrases.length > 0 ? [`Anchor phrases: ${quoted(anchorPhrases)}`] : []),
      own.map(categoryLine).join("\n"),
    ]),
    ...section("Unclustered categories", loose.map(categoryLine)),
    ...section("Unplaced findings", setAside(unplaced)),
    ...section("Excluded findings", setAside(excluded)),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function section(title: string, lines: string[], header: string[] = []): string[] {
  return lines.length > 0 ? [`## ${title}`, [...header, ...lines].join("\n")] : [];
}

function categoryLine({ name, definition, examples }: Category): string {
  const triggers = [...new Set(examples.map(({ trigger }) => trigger))].slice(0, 3);
  return `- **${text(name)}** (${examples.length}): ${text(definition)} Triggers: ${quoted(triggers)}`;
}

function quoted(phrases: string[]): string {
  return phrases.map((phrase) => `"${text(phrase)}"`).join(", ");
}

/** A model wrote these words, so they must not become links, images or HTML. */
function text(words: string): string {
  return words.replaceAll(/[\s\p{Cc}]+/gu, " ").replaceAll(/[\\`*_[\]<>|#&]/g, "\\$&");
}
