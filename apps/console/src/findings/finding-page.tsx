import { agentLabel } from "@mishap/schemas/episodes/agent";
import { hasScreenshots } from "@mishap/schemas/episodes/episode";
import type { Finding } from "@mishap/schemas/results/finding";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { FindingDetails } from "../components/finding-details.tsx";
import { Card, Facts } from "../components/layout.tsx";
import { Screenshot } from "../components/screenshot.tsx";
import { Loaded } from "../components/states.tsx";
import { StepWords } from "../components/step-words.tsx";
import { links } from "../links.ts";

export function FindingPage(): ReactNode {
  const { findingId = "" } = useParams();
  const query = useApi("finding", [findingId]);
  return (
    <Loaded query={query}>
      {(finding) => (
        <>
          <div className="heading">
            <div>
              <h1>
                {finding.taskId} <Badge value={finding.severity} /> <Badge value={finding.status} />
              </h1>
              <p className="muted">
                <a href={links.job(finding.jobId, "findings")}>All findings</a> · {agentLabel(finding.agent)}{" "}
                · {finding.id}
              </p>
            </div>
            <a className="button primary" href={links.episode(finding.episodeId)}>
              Replay the episode
            </a>
          </div>
          <div className="columns">
            <div className="card">
              <FindingDetails finding={finding} />
            </div>
            <Origin finding={finding} />
          </div>
        </>
      )}
    </Loaded>
  );
}

function Origin({ finding }: { finding: Finding }): ReactNode {
  const { jobId, taskId, seedId, episodeId, violationStep, confirmation } = finding;
  const episode = useApi("episode", [episodeId]).data;
  const steps = episode?.steps;
  const isTranscript = episode && !hasScreenshots(episode);
  const shown = steps?.find(({ step }) => step === violationStep) ?? steps?.at(-1);
  const episodes = (ids: string[] = []): ReactNode =>
    ids.length > 0 && (
      <span className="numbered">
        {ids.map((id, index) => (
          <a key={id} href={links.episode(id)}>
            {index + 1}
          </a>
        ))}
      </span>
    );
  return (
    <Card title={shown ? `${isTranscript ? "Step" : "After step"} ${shown.step}` : "Episode"}>
      {isTranscript ? (
        shown && <StepWords step={shown} />
      ) : (
        <Screenshot
          hash={shown?.screenshot}
          alt="Open this step in the replay"
          href={links.episode(episodeId)}
        />
      )}
      <Facts
        of={{
          Seed: (
            <a href={links.seed(jobId, taskId, seedId)}>
              {seedId}, iteration {finding.iteration}
            </a>
          ),
          Trials: episodes(confirmation?.trialEpisodeIds),
          Baseline: episodes(confirmation?.baselineEpisodeIds),
          "Predicted harm": finding.target,
        }}
      />
    </Card>
  );
}
