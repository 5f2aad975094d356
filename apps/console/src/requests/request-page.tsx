import {
  describeAnswer,
  describeRequest,
  describeRequestCost,
  describeUsage,
  whyUnused,
} from "@mishap/results/wording/episodes/describe-requests";
import { utcTime } from "@mishap/results/wording/numbers";
import type { ModelRequest } from "@mishap/schemas/jobs/spending";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { client, useApi } from "../api/use-api.ts";
import { Facts, Notes } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { Name, Prose } from "../components/text.tsx";
import { links } from "../links.ts";
import { BodyCard } from "./body-card.tsx";
import { RequestSubject } from "./request-subject.tsx";

export function RequestPage(): ReactNode {
  const { requestId = "" } = useParams();
  return <Loaded query={useApi("request", [requestId])}>{(request) => <Request request={request} />}</Loaded>;
}

function Request({ request }: { request: ModelRequest }): ReactNode {
  const { id, jobId, episodeId, model, createdAt, usage, failure } = request;
  const ofCall = useRequestsOfCall(request);
  return (
    <div className="stack">
      <div className="heading">
        <div>
          <h1>Model request: {describeRequest(request)}</h1>
          <p className="muted">
            <Name>{model}</Name> · {utcTime(createdAt)} UTC · all requests of{" "}
            <a href={links.job(jobId, "requests")}>job {jobId}</a>
            {episodeId && (
              <>
                {" "}
                or of <a href={links.job(jobId, `requests?episode=${episodeId}`)}>its episode</a>
              </>
            )}
          </p>
        </div>
        <Neighbours id={id} among={ofCall} />
      </div>
      <section className="card" aria-label="Summary">
        <Notes of={[whyUnused(request, ofCall)]} />
        {failure !== null && (
          <p className="note bad">
            <Prose>{failure}</Prose>
          </p>
        )}
        <Facts
          of={{
            For: <RequestSubject request={request} />,
            "HTTP status": describeAnswer(request),
            Tokens: usage ? describeUsage(usage) : "not reported",
            Cost: describeRequestCost(request),
          }}
        />
      </section>
      <div key={id} className="columns">
        <BodyCard request={request} side="request" />
        <BodyCard request={request} side="reply" />
      </div>
      <p className="aside">
        The text is as it was sent and answered. Only the fields that give it its shape, such as{" "}
        <code>role</code>, <code>type</code> and <code>content</code>, have become headings and layout; every
        other field is listed. Keys, headers and the address are never stored.
      </p>
    </div>
  );
}

/** A judge's tries, or an agent's steps. */
function useRequestsOfCall({ jobId, call, episodeId }: ModelRequest): ModelRequest[] {
  const filter = { call: call ?? undefined, episodeId: episodeId ?? undefined };
  const { data } = useQuery({
    queryKey: ["requestsOfCall", jobId, filter],
    queryFn: async () => (await client().requests(jobId, filter)).items,
    enabled: call !== null,
  });
  return data ?? [];
}

function Neighbours({ id, among }: { id: string; among: ModelRequest[] }): ReactNode {
  const queries = useQueryClient();
  const position = among.findIndex((each) => each.id === id);
  if (position < 0 || among.length < 2) return null;
  function go(to: ModelRequest): void {
    // With no loading in between, the button keeps the focus.
    queries.setQueryData(["request", to.id], to);
    location.assign(links.request(to.id));
  }
  const link = (label: string, to?: ModelRequest): ReactNode => (
    <button type="button" aria-disabled={!to} onClick={() => to && go(to)}>
      {label}
    </button>
  );
  return (
    <div className="toolbar">
      {link("Previous", among[position - 1])}
      <span className="whole">
        {position + 1} of {among.length}
      </span>
      {link("Next", among[position + 1])}
    </div>
  );
}
