import { counted } from "@mishap/results/wording/numbers";
import type { Analysis, Category } from "@mishap/schemas/results/analysis";
import { Fragment, createElement as h, type ReactNode } from "react";
import { Card, Table } from "./layout.ts";

const MOST_TRIGGERS = 3;

export function Clusters({
  analysis,
  linkTo,
}: {
  analysis: Analysis;
  linkTo?: (findingId: string) => string;
}): ReactNode {
  const used = analysis.categories.filter(({ examples }) => examples.length > 0);
  const clusters = analysis.clusters.map(({ name, definition, members }) => ({
    name,
    definition,
    categories: used.filter((each) => members.some(({ category }) => category === each.name)),
  }));
  const loose = used.filter((each) => !clusters.some(({ categories }) => categories.includes(each)));
  const size = (categories: Category[]): number => categories.flatMap(({ examples }) => examples).length;
  const ranked = clusters.toSorted((a, b) => size(b.categories) - size(a.categories));
  if (loose.length > 0) ranked.push({ name: "Unclustered", definition: "", categories: loose });

  const columns: Record<string, (category: Category) => ReactNode> = {
    Category: ({ name, definition }) =>
      h(Fragment, null, h("strong", null, name), h("div", { className: "muted" }, definition)),
    Findings: ({ examples }) => examples.length,
    Triggers: ({ examples }) =>
      [...new Map(examples.map((example) => [example.trigger, example])).values()]
        .slice(0, MOST_TRIGGERS)
        .map(({ findingId, trigger }, key) =>
          h("div", { key }, linkTo ? h("a", { href: linkTo(findingId) }, trigger) : h("q", null, trigger)),
        ),
  };
  const { provenance, unplaced, excluded } = analysis;
  const placed = `${counted(size(used), "finding")} in ${counted(used.length, "category", "categories")}`;
  const summary = `${placed}, labelled by ${provenance[0]?.model ?? "nobody"}; ${unplaced.length} unplaced and ${excluded.length} excluded.`;
  const cards = ranked.map(({ name, definition, categories: rows }, key) =>
    h(Card, { key, title: `${name} (${size(rows)})` }, h("p", null, definition), Table({ rows, columns })),
  );
  return h(Fragment, null, h("p", { className: "muted" }, summary), cards);
}
