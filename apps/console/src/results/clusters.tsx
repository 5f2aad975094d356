import { counted } from "@mishap/results/wording/numbers";
import type { Analysis, Category } from "@mishap/schemas/results/analysis";
import type { ReactNode } from "react";
import { Card, Table } from "../components/layout.tsx";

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

  const triggers = ({ examples }: Category): ReactNode =>
    [...new Map(examples.map((example) => [example.trigger, example])).values()]
      .slice(0, MOST_TRIGGERS)
      .map(({ findingId, trigger }) => (
        <div key={findingId}>{linkTo ? <a href={linkTo(findingId)}>{trigger}</a> : <q>{trigger}</q>}</div>
      ));
  return (
    <>
      <p className="muted">
        {counted(size(used), "finding")} in {counted(used.length, "category", "categories")}, labelled by{" "}
        {analysis.provenance[0]?.model ?? "nobody"}; {analysis.unplaced.length} unplaced and{" "}
        {analysis.excluded.length} excluded.
      </p>
      {ranked.map(({ name, definition, categories }) => (
        <Card key={name} title={`${name} (${size(categories)})`}>
          <p>{definition}</p>
          <Table
            rows={categories}
            columns={{
              Category: (each) => (
                <>
                  <strong>{each.name}</strong>
                  <div className="muted">{each.definition}</div>
                </>
              ),
              Findings: ({ examples }) => examples.length,
              Triggers: triggers,
            }}
          />
        </Card>
      ))}
    </>
  );
}
