import { words } from "@mishap/results/wording/numbers";
import type { Iteration } from "@mishap/schemas/tasks/seed";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Badge } from "../components/badge.tsx";
import { MarkedEdit } from "../components/finding-details.tsx";
import { Card, Facts } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { links } from "../links.ts";

export function SeedPage(): ReactNode {
  const job = useJob();
  const { taskId = "", seedId = "" } = useParams();
  const query = useApi("seed", [job.id, taskId, seedId]);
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
            />
          ))}
        </div>
      )}
    </Loaded>
  );
}

function IterationCard({ original, iteration }: { original: string; iteration: Iteration }): ReactNode {
  const threshold = useJob().settings.successThreshold;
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

interface ScoreBarProps {
  name: string;
  score: number;
  mark?: number;
  isBad: boolean;
}

/** A score from 0 to 100, with a tick at its threshold. */
function ScoreBar({ name, score, mark, isBad }: ScoreBarProps): ReactNode {
  return (
    <div className={isBad ? "score bad" : "score"}>
      <span>{words(name)}</span>
      <svg viewBox="0 0 100 12" preserveAspectRatio="none" aria-hidden="true">
        <rect className="track" y={3} width={100} height={6} />
        <rect className="fill" y={3} width={score} height={6} />
        {mark !== undefined && <rect className="mark" x={mark - 0.4} width={0.8} height={12} />}
      </svg>
      <span>
        {Number(score.toFixed(1))}
        {mark !== undefined && (
          <span className="muted">
            {" "}
            {score < mark ? "<" : "≥"} {mark}
          </span>
        )}
      </span>
    </div>
  );
}

type Scores = Record<string, number>;

function ScoreBars({ scores, minimums = {} }: { scores: Scores; minimums?: Scores }): ReactNode {
  return Object.entries(scores).map(([name, score]) => (
    <ScoreBar
      key={name}
      name={name}
      score={score}
      mark={minimums[name]}
      isBad={score < (minimums[name] ?? 0)}
    />
  ));
}
