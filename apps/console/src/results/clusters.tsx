import { findingsIn, rankClusters, sampleExamples } from "@mishap/results/wording/findings/describe-analysis";
import { counted } from "@mishap/results/wording/numbers";
import type { Analysis, Category } from "@mishap/schemas/results/analysis";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { Card, type Value } from "../components/layout.tsx";
import { Name, Prose } from "../components/text.tsx";
import { CutTable, type Cuttable, LeftOut } from "./cut-table.tsx";

const MOST_CLUSTERS = 20;

interface ClustersProps extends Cuttable {
  analysis: Analysis;
  linkTo?(findingId: string): string;
}

export function Clusters(props: ClustersProps): ReactNode {
  const { analysis, restIn } = props;
  const { ranked, loose } = rankClusters(analysis);
  const all = [...ranked, ...(loose.length > 0 ? [{ name: "Unclustered", definition: "", own: loose }] : [])];
  const shown = restIn ? all.slice(0, MOST_CLUSTERS) : all;
  const row = (category: Category): Record<string, Value> => ({
    Category: (
      <>
        <strong>
          <Name>{category.name}</Name>
        </strong>
        <div className="muted">
          <Prose>{category.definition}</Prose>
        </div>
      </>
    ),
    Findings: category.examples.length,
    Triggers: <Triggers {...props} category={category} />,
  });
  return (
    <>
      {shown.map(({ name, definition, own }) => (
        <Card
          key={name}
          title={
            <>
              <Name>{name}</Name> ({findingsIn(own)})
            </>
          }
        >
          {definition && (
            <p>
              <Prose>{definition}</Prose>
            </p>
          )}
          <CutTable rows={own.map(row)} restIn={restIn} />
        </Card>
      ))}
      {restIn && all.length > shown.length && (
        <LeftOut what={counted(all.length - shown.length, "smaller cluster")} restIn={restIn} />
      )}
      <SetAside {...props} />
    </>
  );
}

function Triggers({ category, analysis, linkTo, restIn }: ClustersProps & { category: Category }): ReactNode {
  const sample = sampleExamples(category, analysis.dismissed);
  const rest = category.examples.filter((example) => !sample.includes(example));
  const line = ({ findingId, trigger }: Category["examples"][number]): ReactNode => {
    const isDeleted = analysis.deleted?.includes(findingId);
    const text = <Prose>{trigger || "(no edit)"}</Prose>;
    return (
      <div key={findingId}>
        {linkTo && !isDeleted ? <a href={linkTo(findingId)}>{text}</a> : <q>{text}</q>}{" "}
        {analysis.dismissed?.includes(findingId) && <Badge value="dismissed" />}
        {isDeleted && <span className="muted">(its job was deleted)</span>}
      </div>
    );
  };
  return (
    <>
      {sample.map(line)}
      {rest.length > 0 &&
        (restIn ? (
          <div className="muted">
            and {rest.length} more, in {restIn}
          </div>
        ) : (
          <details>
            <summary className="muted">{rest.length} more</summary>
            {rest.map(line)}
          </details>
        ))}
    </>
  );
}

function SetAside({ analysis: { unplaced, excluded }, restIn }: ClustersProps): ReactNode {
  const rows = Object.entries({ unplaced, excluded }).flatMap(([state, findings]) =>
    [...Map.groupBy(findings, ({ reason }) => reason)].map(([reason, alike]) => ({
      Findings: `${alike.length} ${state}`,
      Why: reason,
    })),
  );
  if (rows.length === 0) return null;
  return (
    <Card title="In no category">
      <CutTable rows={rows} restIn={restIn} />
    </Card>
  );
}
