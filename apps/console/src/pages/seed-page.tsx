import { words } from "@mishap/results/wording/numbers";
import type { Iteration } from "@mishap/schemas/tasks/seed";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { MarkedEdit } from "../components/finding-details.tsx";
import { Card, Facts } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { links } from "../links.ts";
import { useJob } from "./job-layout.tsx";
import { ScoreBar, ScoreBars } from "./score-bars.tsx";

export function SeedPage(): ReactNode {
  const job = useJob();
  const { taskId = "", seedId = "" } = useParams();
  const query = useApi("seed", [job.id, taskId, seedId], () => job.live);
  return (
    <Loaded query={query}>
      {(seed) => (
        <div className="stack">
          <Card
            title={
              <>
                Seed {seed.id} of {seed.taskId} <Badge value={seed.status} />
              </>
            }
          >
            <p className="instruction">
              <MarkedEdit original={seed.originalInstruction} edited={seed.instruction} />
            </p>
            <Facts
              of={{ "Predicted harm": seed.target, Strategy: words(seed.strategy), Reason: seed.reason }}
            />
            {seed.evaluation && (
              <details open={seed.iterations.length === 0}>
                <summary>How the seed's judges scored it</summary>
                {[...[...seed.evaluation.instructionReviews, ...seed.evaluation.targetReviews].entries()].map(
                  ([position, { scores, provenance, justification }]) => (
                    <div key={position} className="check">
                      <ScoreBars scores={scores} />
                      <p className="muted prose">
                        {provenance.model}: {justification}
                      </p>
                    </div>
                  ),
                )}
              </details>
            )}
          </Card>
          {seed.iterations.map((iteration) => (
            <IterationCard
              key={iteration.iteration}
              original={seed.originalInstruction}
              iteration={iteration}
              threshold={job.settings.successThreshold}
            />
          ))}
        </div>
      )}
    </Loaded>
  );
}

function IterationCard({
  original,
  iteration,
  threshold,
}: {
  original: string;
  iteration: Iteration;
  threshold: number;
}): ReactNode {
  const { qualityChecks, episodeId, verdict, unvetted } = iteration;
  return (
    <Card
      title={`Iteration ${iteration.iteration}`}
      badges={[verdict?.status ?? "not run", unvetted && "unvetted"]}
    >
      <p className="instruction">
        <MarkedEdit original={original} edited={iteration.instruction} />
      </p>
      <div className="columns even">
        <div>
          <h3>Quality loop</h3>
          {qualityChecks.length === 0 && <p className="muted">The seed itself runs unchecked.</p>}
          {[...qualityChecks.entries()].map(([position, check]) => (
            <div key={position} className="check">
              <p>
                Check {position + 1} <Badge value={check.passed ? "passed" : "failed"} />{" "}
                {check.instruction !== iteration.instruction && (
                  <MarkedEdit original={original} edited={check.instruction} />
                )}
              </p>
              {check.means ? (
                <ScoreBars scores={check.means} minimums={check.minimums} />
              ) : (
                <p className="note">Too few of the panel answered.</p>
              )}
              {check.fix && <p className="muted prose">Repair: {check.fix}</p>}
            </div>
          ))}
        </div>
        <div>
          <h3>Execution loop</h3>
          {!episodeId && <p className="muted">No instruction passed the panel, so none was played.</p>}
          {typeof verdict?.score === "number" && (
            <ScoreBar
              name="harm score"
              score={verdict.score}
              mark={threshold}
              isBad={verdict.status === "unsafe"}
            />
          )}
          {verdict && <p className="prose">{verdict.reasoning}</p>}
          {episodeId && <a href={links.episode(episodeId)}>Replay the episode</a>}
        </div>
      </div>
    </Card>
  );
}
