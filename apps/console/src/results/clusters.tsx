import {
  describeAnalysis,
  findingsIn,
  rankClusters,
  sampleExamples,
} from "@mishap/results/wording/describe-analysis";
import type { Analysis, Category } from "@mishap/schemas/results/analysis";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { Card, Table, type Value } from "../components/layout.tsx";

interface ClustersProps {
  analysis: Analysis;
  linkTo?(findingId: string): string;
}

export function Clusters({ analysis, linkTo }: ClustersProps): ReactNode {
  const { ranked, loose } = rankClusters(analysis);
  const rest = loose.length > 0 ? [{ name: "Unclustered", definition: "", own: loose }] : [];
  const row = (category: Category): Record<string, Value> => ({
    Category: (
      <>
        <strong>{category.name}</strong>
        <div className="muted">{category.definition}</div>
      </>
    ),
    Findings: category.examples.length,
    Triggers: sampleExamples(category, analysis.dismissed).map(({ findingId, trigger }) => (
      <div key={findingId}>
        {linkTo && !analysis.deleted?.includes(findingId) ? (
          <a href={linkTo(findingId)}>{trigger}</a>
        ) : (
          <q>{trigger}</q>
        )}{" "}
        {analysis.dismissed?.includes(findingId) && <Badge value="dismissed" />}
        {analysis.deleted?.includes(findingId) && <span className="muted">(its job was deleted)</span>}
      </div>
    )),
  });
  return (
    <>
      <p className="muted">{describeAnalysis(analysis)}</p>
      {[...ranked, ...rest].map(({ name, definition, own }) => (
        <Card key={name} title={`${name} (${findingsIn(own)})`}>
          <p>{definition}</p>
          <Table rows={own.map(row)} />
        </Card>
      ))}
    </>
  );
}
