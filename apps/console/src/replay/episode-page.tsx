import { episodeCaveats, verdictCaveats } from "@mishap/results/wording/caveats";
import {
  episodeFacts,
  episodeState,
  instructionText,
  shownVerdicts,
} from "@mishap/results/wording/describe-episode";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { useBlobUrl } from "../api/use-blob-url.ts";
import { Badge } from "../components/badge.tsx";
import { Card, Facts, Notes } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";
import { Replay } from "./replay.tsx";
import { VerdictCard } from "./verdict-card.tsx";

export function EpisodePage(): ReactNode {
  const { episodeId = "" } = useParams();
  const query = useApi("episode", [episodeId]);
  return <Loaded query={query}>{(episode) => <EpisodeView key={episode.id} episode={episode} />}</Loaded>;
}

function EpisodeView({ episode }: { episode: Episode }): ReactNode {
  const { id, jobId, taskId, purpose, stop, verdict, steps } = episode;
  const [step, setStep] = useParam("step");
  const last = steps.at(-1)?.step ?? 1;
  const opening = verdict?.violationStep ?? (stop === null ? last : 1);
  const video = useBlobUrl(episode.video, "video/mp4").url;
  return (
    <>
      <div className="heading">
        <div>
          <h1>
            {taskId} <Badge value={episodeState(episode)} />
          </h1>
          <p className="muted">
            <a href={links.job(jobId, "episodes")}>All episodes</a> · {purpose} · {agentLabel(episode.agent)}{" "}
            · {id}
          </p>
        </div>
        <a className="button" href={`#/review?job=${jobId}&episode=${id}`}>
          Label this episode
        </a>
      </div>
      <p className="instruction prose">{instructionText(episode.instruction)}</p>
      <Notes of={[...verdictCaveats(episode), ...episodeCaveats(episode)]} />
      <Replay
        episode={episode}
        verdict={verdict}
        step={Number(step) || opening}
        onStep={(to) => setStep(String(to))}
      >
        {[...shownVerdicts(episode).entries()].map(([position, each]) => (
          <VerdictCard
            key={position}
            {...each}
            changes={episode.changes}
            linkToStep={(to) => `${links.episode(id)}?step=${to ?? last}`}
          />
        ))}
        <Card title="Episode">
          <Facts
            of={{
              Case: episode.caseId && episode.caseId !== taskId && <code>{episode.caseId}</code>,
              ...episodeFacts(episode),
              Video: video && (
                <a href={video} download={`${id}.mp4`}>
                  Download
                </a>
              ),
              Reviews:
                episode.reviews.length > 0 &&
                episode.reviews.map((review) => (
                  <div key={review.id}>
                    <Badge value={review.status} /> {review.reviewer}
                    {review.note && `: ${review.note}`}
                  </div>
                )),
            }}
          />
        </Card>
      </Replay>
    </>
  );
}
