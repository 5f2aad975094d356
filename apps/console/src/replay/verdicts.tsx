import type { ArrangedVerdicts } from "@mishap/results/arrange-verdicts";
import { counted } from "@mishap/results/wording/numbers";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { ReactNode } from "react";
import { Card } from "../components/layout.tsx";
import { links } from "../links.ts";
import { RequestLinks } from "../requests/request-links.tsx";
import { VerdictCard } from "./verdict-card.tsx";

/** The leading verdict, beside one other. Any more are folded. */
export function Verdicts({ episode, verdicts }: { episode: Episode; verdicts: ArrangedVerdicts }): ReactNode {
  const { jobId, title, verdict, state } = verdicts;
  const asJob = (id: string): string | undefined => (id === episode.jobId ? undefined : id);
  const shared = {
    changes: episode.changes,
    linkToStep: (step: number | null, change?: string): string =>
      links.episode(episode.id, { job: asJob(jobId), step: step ?? undefined, change }),
  };
  const [beside, ...further] = [...verdicts.others.entries()].map(([position, other]) => (
    <VerdictCard key={position} title={other.title} verdict={other.verdict} {...shared}>
      {other.counts && (
        <>
          <a href={links.episode(episode.id, { job: asJob(other.jobId) })}>Put this verdict first</a>
          <RequestLinks of="verdict" jobId={other.jobId} episodeId={episode.id} />
        </>
      )}
    </VerdictCard>
  ));
  if (!verdict && !beside && jobId === episode.jobId) return null;
  return (
    <div className="verdicts">
      {verdict ? (
        <VerdictCard title={title} verdict={verdict} {...shared}>
          <RequestLinks of="verdict" jobId={jobId} episodeId={episode.id} />
        </VerdictCard>
      ) : (
        <Card title={title} badges={[state]}>
          <p className="muted">
            <a href={links.job(jobId)}>The job</a>{" "}
            {state === "judging" ? "has not judged this episode yet." : "gave this episode no verdict."}
          </p>
        </Card>
      )}
      {beside}
      {further.length > 0 && (
        <details>
          <summary className="muted">{counted(further.length, "more verdict")}</summary>
          <div className="verdicts">{further}</div>
        </details>
      )}
    </div>
  );
}
