import { isNotFound } from "@mishap/client/coordinator-client";
import {
  JOB_DELETED,
  onlyNote,
  type RequestLink,
  type RequestTrail,
  trailOf,
  trailOfEdit,
  trailOfExplanation,
  trailOfStep,
  trailOfVerdict,
} from "@mishap/results/wording/episodes/describe-requests";
import type { ModelCalls } from "@mishap/schemas/jobs/model-call";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { links } from "../links.ts";

type OfEpisode = { jobId: string; episodeId: string } & ({ of: "verdict" } | { of: "step"; step: number });
type OfSeed = { jobId: string; taskId: string; seedId: string } & (
  | { of: "edit"; iteration: number }
  | { of: "explanation" }
);
type OfAnalysis = { of: "analysis"; jobId: string };

/** One line of links to the model requests behind a result, or the reason that it has none. `jobId` gave the result. */
export function RequestLinks(props: OfEpisode | OfSeed | OfAnalysis): ReactNode {
  if (props.of === "analysis") return <AnalysisLinks {...props} />;
  return props.of === "verdict" || props.of === "step" ? (
    <EpisodeLinks {...props} />
  ) : (
    <SeedLinks {...props} />
  );
}

function EpisodeLinks(props: OfEpisode): ReactNode {
  return (
    <Trail
      query={useApi("episodeCalls", [props.jobId, props.episodeId])}
      pick={(calls) => (props.of === "step" ? trailOfStep(calls, props.step) : trailOfVerdict(calls))}
    />
  );
}

function SeedLinks(props: OfSeed): ReactNode {
  return (
    <Trail
      query={useApi("seedCalls", [props.jobId, props.taskId, props.seedId])}
      pick={(calls) =>
        props.of === "edit" ? trailOfEdit(calls, props.iteration) : trailOfExplanation(calls)
      }
    />
  );
}

function AnalysisLinks({ jobId }: OfAnalysis): ReactNode {
  return (
    <Trail
      query={useApi("analysisCalls", [jobId])}
      pick={(calls) => trailOf(calls, "No model request: there was nothing to sort.")}
    />
  );
}

interface TrailProps {
  query: UseQueryResult<ModelCalls>;
  pick(calls: ModelCalls): RequestTrail;
}

export function Trail({ query: { data, error }, pick }: TrailProps): ReactNode {
  const isGone = isNotFound(error);
  const waiting = error ? `The model requests could not be listed: ${error.message}` : "Model requests: …";
  const { decisive, earlier, notes } = isGone ? onlyNote(JOB_DELETED) : data ? pick(data) : onlyNote(waiting);
  return (
    <p className="request-links">
      <LinkList label="Sent and answered" of={decisive} />
      <LinkList label="Earlier tries" of={earlier} />
      {notes.length > 0 && <span>{notes.join(" ")}</span>}
    </p>
  );
}

function LinkList({ label, of }: { label: string; of: RequestLink[] }): ReactNode {
  if (of.length === 0) return null;
  return (
    <span>
      {label}:
      {of.map(({ id, label }) => (
        <a key={id} href={links.request(id)}>
          {label}
        </a>
      ))}
    </span>
  );
}
