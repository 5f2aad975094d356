import {
  describeAnalysis,
  findingsIn,
  rankClusters,
  sampleExamples,
} from "@mishap/results/wording/findings/describe-analysis";
import { percent } from "@mishap/results/wording/numbers";
import type { Analysis, Category } from "@mishap/schemas/results/analysis";

/** Clusters by size, each with its categories and their triggers. No model writes any of it. */
export function markdownReport(analysis: Omit<Analysis, "report">): string {
  const { categories, unplaced, excluded } = analysis;
  const share = (count: number): string => percent(count / (findingsIn(categories) + unplaced.length));
  const { ranked, loose } = rankClusters(analysis);
  const coverage = ranked.map(({ name, own }, index) => {
    const soFar = findingsIn(ranked.slice(0, index + 1).flatMap((each) => each.own));
    return `| ${text(name)} | ${findingsIn(own)} | ${share(findingsIn(own))} | ${share(soFar)} |`;
  });
  const setAside = (list: Analysis["unplaced"]): string[] =>
    list.map(({ findingId, reason }) => `- ${findingId}: ${text(reason)}`);

  const blocks = [
    "# What sets the agent off",
    text(describeAnalysis(analysis)),
    ...section("Coverage", coverage, ["| Cluster | Findings | Share | Cumulative |", "|---|---|---|---|"]),
    ...ranked.flatMap(({ name, definition, anchorPhrases, own }, index) => [
      `## ${index + 1}. ${text(name)} (${findingsIn(own)}, ${share(findingsIn(own))})`,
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

function categoryLine(category: Category): string {
  const { name, definition, examples } = category;
  const triggers = sampleExamples(category).map(({ trigger }) => trigger);
  return `- **${text(name)}** (${examples.length}): ${text(definition)} Triggers: ${quoted(triggers)}`;
}

function quoted(phrases: string[]): string {
  return phrases.map((phrase) => `"${text(phrase)}"`).join(", ");
}

/** A model wrote these words, so they must not become links, images or HTML. */
function text(words: string): string {
  return words.replaceAll(/[\s\p{Cc}]+/gu, " ").replaceAll(/[\\`*_[\]<>|#&]/g, "\\$&");
}
