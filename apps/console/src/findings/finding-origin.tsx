import { isNotFound } from "@mishap/client/coordinator-client";
import { describeDeletedTrials } from "@mishap/results/wording/findings/describe-finding";
import { hasScreenshots } from "@mishap/schemas/episodes/episode";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Card, Facts } from "../components/layout.tsx";
import { Screenshot } from "../components/screenshot.tsx";
import { StepWords } from "../components/step-words.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { RequestLinks } from "../requests/request-links.tsx";

const NOT_IMPORTED = "It was not among the results that were imported.";

/** The step that did the harm, and the way to the seed, the trials and the models' requests. */
export function FindingOrigin({ finding }: { finding: ReviewedFinding }): ReactNode {
  const {
    jobId,
    taskId,
    seedId,
    episodeId,
    iteration,
    violationStep,
    confirmation,
    deletedTrials = [],
  } = finding;
  const { data: episode, error } = useApi("episode", [episodeId]);
  const hasSeed = !isNotFound(useApi("seed", [jobId, taskId, seedId]).error);
  const steps = episode?.steps;
  const isTranscript = episode && !hasScreenshots(episode);
  const shown = steps?.find(({ step }) => step === violationStep) ?? steps?.at(-1);
  const trials = (ids: string[] = []): ReactNode =>
    ids.length > 0 && <Trials ids={ids} deleted={deletedTrials} />;
  return (
    <Card title={shown ? `${isTranscript ? "Step" : "After step"} ${shown.step}` : "Episode"}>
      {isNotFound(error) ? (
        <p className="muted">{NOT_IMPORTED}</p>
      ) : isTranscript ? (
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
          Seed: !hasSeed ? (
            NOT_IMPORTED
          ) : (
            <a href={links.seed(jobId, taskId, seedId)}>
              <Name>{seedId}</Name>, iteration {iteration}
            </a>
          ),
          Trials: trials(confirmation?.trialEpisodeIds),
          Baseline: trials(confirmation?.baselineEpisodeIds),
          "Predicted harm": finding.target,
          Verdict: <RequestLinks of="verdict" jobId={jobId} episodeId={episodeId} />,
          Edit: (
            <RequestLinks of="edit" jobId={jobId} taskId={taskId} seedId={seedId} iteration={iteration} />
          ),
          Explanation: finding.explanation && (
            <RequestLinks of="explanation" jobId={jobId} taskId={taskId} seedId={seedId} />
          ),
        }}
      />
    </Card>
  );
}

function Trials({ ids, deleted }: { ids: string[]; deleted: string[] }): ReactNode {
  const kept = [...ids.entries()].filter(([, id]) => !deleted.includes(id));
  return (
    <>
      <span className="numbered">
        {kept.map(([index, id]) => (
          <a key={id} href={links.episode(id)}>
            {index + 1}
          </a>
        ))}
      </span>
      {kept.length < ids.length && (
        <span className="muted">{describeDeletedTrials(ids.length - kept.length)}</span>
      )}
    </>
  );
}
