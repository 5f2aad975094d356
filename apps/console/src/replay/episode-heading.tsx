import type { ArrangedVerdicts } from "@mishap/results/arrange-verdicts";
import { consensus } from "@mishap/results/calibration/consensus";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";

interface EpisodeHeadingProps {
  episode: Episode;
  verdicts: ArrangedVerdicts;
  finding: ReviewedFinding | undefined;
}

export function EpisodeHeading({
  episode,
  verdicts: { jobId, state },
  finding,
}: EpisodeHeadingProps): ReactNode {
  const { id, taskId, seedId, purpose, stop } = episode;
  // A case from a suite has a seed's id too, but its job has no such seed.
  const seedJobId = finding?.jobId ?? (purpose === "attempt" ? episode.jobId : undefined);
  const label = consensus(episode.reviews);
  return (
    <div className="heading">
      <div>
        <h1>
          <Name>{taskId}</Name> <Badge value={state} />
        </h1>
        <p className="muted episode-links">
          <a href={links.job(jobId, "episodes")}>All episodes</a>
          {finding && (
            <span>
              <a href={links.finding(finding.id)}>Its finding</a>{" "}
              <Badge value={finding.review ?? finding.status} />
            </span>
          )}
          {seedJobId && seedId && <a href={links.seed(seedJobId, taskId, seedId)}>Its seed</a>}
          {label && (
            <span>
              Labels: <Badge value={label} />
            </span>
          )}
          <span>
            {purpose} · <Name>{agentLabel(episode.agent)}</Name> · <Name>{id}</Name>
          </span>
        </p>
      </div>
      {stop !== null && (
        <a className="button" href={links.review(jobId, id, { seen: true })}>
          Label
        </a>
      )}
    </div>
  );
}
