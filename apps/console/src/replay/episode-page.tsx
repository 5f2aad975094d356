import { ignoreNotFound } from "@mishap/client/coordinator-client";
import { type ArrangedVerdicts, arrangeVerdicts } from "@mishap/results/arrange-verdicts";
import { instructionText } from "@mishap/results/wording/episodes/describe-episode";
import { episodeCaveats, verdictCaveats } from "@mishap/results/wording/figures/caveats";
import { agentModel } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { client, useApi } from "../api/use-api.ts";
import { Notes } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { Prose } from "../components/text.tsx";
import { RequestLinks } from "../requests/request-links.tsx";
import { useParam, useSetParams } from "../use-param.ts";
import { EpisodeCard } from "./episode-card.tsx";
import { EpisodeHeading } from "./episode-heading.tsx";
import { EpisodeLabels } from "./episode-labels.tsx";
import { Replay } from "./replay.tsx";
import { Verdicts } from "./verdicts.tsx";

export function EpisodePage(): ReactNode {
  const { episodeId = "" } = useParams();
  const query = useApi("episode", [episodeId]);
  return <Loaded query={query}>{(episode) => <SeenFromJob key={episode.id} episode={episode} />}</Loaded>;
}

/** Nothing is shown until it is known whose verdict leads. */
function SeenFromJob({ episode }: { episode: Episode }): ReactNode {
  const [jobId] = useParam("job");
  const query = useQuery({
    // It is read again when a job that its key names changes.
    queryKey: ["episodeContext", episode.id, episode.jobId, jobId],
    async queryFn() {
      const api = client();
      const isOther = jobId !== "" && jobId !== episode.jobId;
      const [verdicts, findings, job] = await Promise.all([
        api.verdicts(episode.id),
        api.episodeFindings(episode.id),
        isOther ? api.job(jobId).catch(ignoreNotFound) : undefined,
      ]);
      return { given: verdicts.items, finding: findings.items[0], job, isJobGone: isOther && !job };
    },
  });
  return (
    <Loaded query={query}>
      {({ given, job, ...rest }) => (
        <EpisodeView episode={episode} verdicts={arrangeVerdicts(episode, given, job)} {...rest} />
      )}
    </Loaded>
  );
}

interface EpisodeViewProps {
  episode: Episode;
  verdicts: ArrangedVerdicts;
  finding: ReviewedFinding | undefined;
  isJobGone: boolean;
}

function EpisodeView({ episode, verdicts, finding, isJobGone }: EpisodeViewProps): ReactNode {
  const { id, stop, steps } = episode;
  const { verdict } = verdicts;
  const [[step], [change]] = [useParam("step"), useParam("change")];
  const setParams = useSetParams();
  const ofChange = episode.changes.find((each) => each.id === change)?.step;
  const opening = ofChange ?? verdict?.violationStep ?? (stop === null ? steps.at(-1)?.step : undefined) ?? 1;
  const asJudged = { ...episode, verdict };
  return (
    <>
      <EpisodeHeading episode={episode} verdicts={verdicts} finding={finding} />
      <p className="instruction">
        <Prose>{instructionText(episode.instruction)}</Prose>
      </p>
      <Notes
        of={[
          isJobGone && "The job that this link names is gone, so the episode's own verdict leads.",
          ...verdictCaveats(asJudged),
          ...episodeCaveats(asJudged),
        ]}
      />
      <Verdicts episode={episode} verdicts={verdicts} />
      <Replay
        episode={episode}
        verdict={verdict}
        step={Number(step) || opening}
        onStep={(to) => setParams({ step: String(to), change: "" })}
        chosen={change}
        isSought={Boolean(step || change)}
        isPlaying={stop === null}
        underStep={(each) =>
          (agentModel(episode.agent) || episode.userProvenance) && (
            <RequestLinks of="step" jobId={episode.jobId} episodeId={id} step={each.step} />
          )
        }
      >
        <EpisodeLabels labels={episode.reviews} />
        <EpisodeCard episode={episode} />
      </Replay>
    </>
  );
}
