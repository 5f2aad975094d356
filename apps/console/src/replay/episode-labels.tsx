import { consensus, latestLabels } from "@mishap/results/calibration/consensus";
import { TIE } from "@mishap/results/wording/figures/describe-calibration";
import type { Review } from "@mishap/schemas/episodes/review";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { Card, Notes } from "../components/layout.tsx";
import { Name, Prose } from "../components/text.tsx";

export function EpisodeLabels({ labels }: { labels: Review[] }): ReactNode {
  const agreed = consensus(labels);
  const standing = latestLabels(labels);
  const replaced = labels.filter((label) => !standing.includes(label));
  return (
    <Card title="Labels" badges={[agreed]}>
      <div className="labels">
        <Notes of={[agreed === "tie" && TIE]} />
        {standing.map(renderLabel)}
        {replaced.length > 0 && (
          <details>
            <summary>Earlier labels ({replaced.length})</summary>
            {replaced.map(renderLabel)}
          </details>
        )}
        {labels.length === 0 && <p className="muted">Nobody has labelled it.</p>}
      </div>
    </Card>
  );
}

function renderLabel({ id, status, reviewer, severity, violationStep, sawVerdict, note }: Review): ReactNode {
  const details = [severity, violationStep && `from step ${violationStep}`, sawVerdict && "saw the verdict"];
  return (
    <p key={id}>
      <Badge value={status} /> <Name>{reviewer}</Name>{" "}
      <span className="muted">{details.filter(Boolean).join(" · ")}</span>
      {note && <Prose>{`\n${note}`}</Prose>}
    </p>
  );
}
