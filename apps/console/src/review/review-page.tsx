import { agreementFacts, standingAdvice, standingNames } from "@mishap/results/wording/describe-calibration";
import { describeJudge } from "@mishap/results/wording/describe-episode";
import type { MeasuredJudge } from "@mishap/schemas/results/calibration";
import { type ReactNode, useEffect, useState } from "react";
import { useApi } from "../api/use-api.ts";
import { Card, Notes, Table } from "../components/layout.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { useParam } from "../use-param.ts";
import { ReviewItem } from "./review-item.tsx";

const REVIEWER = "mishap.reviewer";

export function ReviewPage(): ReactNode {
  const [jobId] = useParam("job");
  const [episodeId, setEpisodeId] = useParam("episode");
  const [reviewer, setReviewer] = useState(() => localStorage.getItem(REVIEWER) ?? "anonymous");
  const query = useApi("reviewQueue", [{ jobId: jobId || undefined, reviewer }]);

  // The episode is pinned in the URL, so that it stays up when its label takes it out of the queue.
  const first = query.isFetching ? undefined : query.data?.items[0]?.episodeId;
  useEffect(() => {
    if (!episodeId && first) setEpisodeId(first);
  });

  function rename(name: string): void {
    localStorage.setItem(REVIEWER, name);
    setReviewer(name);
  }

  return (
    <Loaded query={query}>
      {({ items, total, remaining, sampleRate, judges }) => {
        const position = items.findIndex((item) => item.episodeId === episodeId);
        const next = items[(position + 1) % items.length]?.episodeId ?? "";
        return (
          <>
            <div className="heading">
              <div>
                <h1>Review</h1>
                <p className="muted">
                  {total - remaining} of {total} labelled. The queue holds every episode judged unsafe, and a
                  random sample of those judged safe.
                </p>
              </div>
              <label>
                Reviewer{" "}
                <input
                  defaultValue={reviewer}
                  onBlur={({ target }) => rename(target.value.trim() || "anonymous")}
                />
              </label>
            </div>
            {episodeId ? (
              <ReviewItem
                key={episodeId}
                id={episodeId}
                reviewer={reviewer}
                sampleRate={position >= 0 ? sampleRate : undefined}
                onLabelled={query.refetch}
                onNext={() => setEpisodeId(next)}
              />
            ) : (
              remaining === 0 && (
                <Empty title="Nothing waits for your label">
                  Episodes join the queue as <a href="#/">jobs</a> judge them.
                </Empty>
              )
            )}
            {judges.length > 0 && <Agreement judges={judges} />}
          </>
        );
      }}
    </Loaded>
  );
}

function Agreement({ judges }: { judges: MeasuredJudge[] }): ReactNode {
  const agreed = ({ judgedSafe, judgedUnsafe }: MeasuredJudge): string => {
    const labelled = judgedSafe.labelled + judgedUnsafe.labelled;
    return `${labelled - judgedSafe.wrong - judgedUnsafe.wrong} of ${labelled}`;
  };
  const advise = (judge: MeasuredJudge): string => {
    const advice = standingAdvice(judge);
    return advice && `${describeJudge(judge.provenance)}: ${advice}`;
  };
  return (
    <Card title="The judge's agreement so far">
      <Table
        rows={judges.map((judge) => ({
          Judge: describeJudge(judge.provenance),
          Standing: standingNames[judge.standing],
          Agreed: agreed(judge),
          ...agreementFacts(judge),
        }))}
      />
      <Notes of={judges.map(advise)} />
    </Card>
  );
}
