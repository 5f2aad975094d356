import { consensus, latestLabels } from "@mishap/results/calibration/consensus";
import { TIE } from "@mishap/results/wording/describe-calibration";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Review } from "@mishap/schemas/episodes/review";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { Card, Notes } from "../components/layout.tsx";
import { Name, Prose } from "../components/text.tsx";
import { links } from "../links.ts";

/** For a page that shows the episode's verdict. */
export function EpisodeLabels({ episode }: { episode: Episode }): ReactNode {
  const { id, jobId, reviews, stop } = episode;
  return (
    <LabelsCard labels={reviews}>
      {reviews.length === 0 && <p className="muted">Nobody has labelled it.</p>}
      {stop !== null && (
        <a className="button" href={links.review(jobId, id, { seen: true })}>
          Label this episode
        </a>
      )}
    </LabelsCard>
  );
}

export function LabelsCard({ labels, children }: { labels: Review[]; children?: ReactNode }): ReactNode {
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
        {children}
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
