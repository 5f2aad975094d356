import { consensus } from "@mishap/results/calibration/consensus";
import { instructionText } from "@mishap/results/wording/episodes/describe-episode";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { client, useApi } from "../api/use-api.ts";
import { ErrorNote, Loaded } from "../components/states.tsx";
import { Prose } from "../components/text.tsx";
import { links } from "../links.ts";
import { EpisodeLabels } from "../replay/episode-labels.tsx";
import { Replay } from "../replay/replay.tsx";
import { VerdictCard } from "../replay/verdict-card.tsx";
import { LabelBar } from "./label-bar.tsx";
import type { LabelRequest } from "./label-drafts.ts";
import { ownLabel } from "./plan-label.ts";
import type { Labelling } from "./use-labelling.ts";
import type { Queue } from "./use-queue.ts";

interface ReviewItemProps {
  id: string;
  /** The job whose queue this is, and so whose verdict is shown. */
  jobId?: string;
  request: LabelRequest;
  labelling: Labelling;
  queue: Queue;
}

/** The verdict is not even fetched until the reviewer's label is stored. */
export function ReviewItem({ id, jobId, request, labelling, queue }: ReviewItemProps): ReactNode {
  const blind = useApi("blindEpisode", [id]);
  const reviews = useApi("reviews", [id]);
  const labels = reviews.data?.items ?? [];
  const own = ownLabel(labels, request);
  const judged = useQuery({
    queryKey: ["verdicts", id],
    queryFn: () => client().verdicts(id),
    enabled: Boolean(own),
  });
  const given = own && judged.data?.items.filter(({ counts }) => counts);
  const givenBy = (job: string | undefined): Verdict | undefined =>
    given?.find((each) => each.jobId === job)?.verdict;
  const verdict = givenBy(jobId) ?? givenBy(blind.data?.jobId);
  const [place, setPlace] = useState<{ id: string; step: number }>();
  const step = place?.id === id ? place.step : (own?.violationStep ?? 1);

  return (
    <div>
      <div className="under-review">
        <Loaded query={blind}>
          {(shown) => (
            <>
              <p className="instruction">
                <Prose>{instructionText(shown.instruction)}</Prose>
              </p>
              <ErrorNote error={reviews.error ?? judged.error} />
              <Replay
                key={id}
                episode={shown}
                verdict={verdict}
                step={step}
                onStep={(to) => setPlace({ id, step: to })}
              >
                {verdict && (
                  <VerdictCard
                    verdict={verdict}
                    changes={shown.changes}
                    linkToStep={(to, change) =>
                      links.episode(id, { job: jobId, step: to ?? shown.steps.length, change })
                    }
                  />
                )}
                {own && labels.length > 1 && <EpisodeLabels labels={labels} />}
              </Replay>
            </>
          )}
        </Loaded>
      </div>
      <LabelBar
        {...{ id, request, own, labelling, queue }}
        judged={given && (verdict?.status ?? "nothing")}
        isTied={consensus(labels) === "tie"}
        step={blind.data && (blind.data.steps.length > 0 ? step : null)}
      />
      {queue.following && <Preload id={queue.following} />}
    </div>
  );
}

/** Has the next episode ready, so that it is on the screen as soon as its key is pressed. */
function Preload({ id }: { id: string }): ReactNode {
  useApi("blindEpisode", [id]);
  useApi("reviews", [id]);
  return null;
}
