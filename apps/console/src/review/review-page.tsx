import { DEFAULT_SAMPLE_RATE } from "@mishap/results/calibration/review-sample";
import { counted, percent } from "@mishap/results/wording/numbers";
import type { ReviewQueue } from "@mishap/schemas/results/review-queue";
import type { ReactNode } from "react";
import { useReviewer } from "../api/use-reviewer.ts";
import { Card } from "../components/layout.tsx";
import { Loaded, Loading } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";
import { Agreement } from "./agreement.tsx";
import { QueueEnd } from "./queue-end.tsx";
import { ReviewItem } from "./review-item.tsx";
import { UnsavedLabels } from "./unsaved-labels.tsx";
import { useLabelling } from "./use-labelling.ts";
import { useQueue } from "./use-queue.ts";

export function ReviewPage(): ReactNode {
  const [jobId] = useParam("job");
  return <QueueView key={jobId} jobId={jobId} />;
}

function QueueView({ jobId }: { jobId: string }): ReactNode {
  const [all, setAll] = useParam("all");
  const [reviewer, rename] = useReviewer();
  const queue = useQueue({ jobId: jobId || undefined, reviewer, sampleRate: all ? 1 : undefined });
  const labelling = useLabelling();
  const { current } = queue;

  return (
    <Loaded query={queue.query}>
      {({ total, remaining, ties, judges }) => (
        <div className="stack review">
          <div className="heading">
            <div>
              <h1>Review</h1>
              <p className="muted">
                {total - remaining} of {total} labelled, in{" "}
                {jobId ? <a href={links.job(jobId)}>this job</a> : "all jobs"}.
                {ties.length > 0 &&
                  ` Reviewers are split on ${counted(ties.length, "episode")}, listed below.`}
              </p>
              <progress aria-label="Labelled" max={total || 1} value={total - remaining} />
            </div>
            <div className="toolbar">
              <label>
                Episodes judged safe
                <select value={all} onChange={({ target }) => setAll(target.value)}>
                  <option value="">A random {percent(DEFAULT_SAMPLE_RATE)}</option>
                  <option value="1">All of them</option>
                </select>
              </label>
              <label>
                Reviewer
                <input
                  key={reviewer}
                  maxLength={200}
                  defaultValue={reviewer}
                  onBlur={({ target }) => rename(target.value)}
                />
              </label>
            </div>
          </div>
          <UnsavedLabels jobId={jobId} labelling={labelling} />
          {current ? (
            <ReviewItem
              id={current.id}
              jobId={jobId || undefined}
              request={{ reviewer, sampleRate: current.sampleRate, sawVerdict: current.sawVerdict }}
              labelling={labelling}
              queue={queue}
            />
          ) : queue.isAtEnd && labelling.busy.length === 0 ? (
            <QueueEnd queue={queue} />
          ) : (
            <Loading />
          )}
          <Ties jobId={jobId} ties={ties} />
          <Agreement judges={judges} jobId={jobId} />
        </div>
      )}
    </Loaded>
  );
}

function Ties({ jobId, ties }: { jobId: string; ties: ReviewQueue["ties"] }): ReactNode {
  if (ties.length === 0) return null;
  return (
    <Card title={`Reviewers are split on ${counted(ties.length, "episode")}`} badges={["tie"]}>
      <p className="muted">
        A tie is broken when another person labels the episode, or a reviewer changes their label.
      </p>
      <ul className="ties">
        {ties.map(({ episodeId, taskId }) => (
          <li key={episodeId}>
            <a href={links.review(jobId, episodeId)} onClick={() => window.scrollTo(0, 0)}>
              <Name>{taskId}</Name>, episode {episodeId.slice(0, 8)}
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
