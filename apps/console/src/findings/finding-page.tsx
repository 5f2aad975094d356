import { isNotFound } from "@mishap/client/coordinator-client";
import { reviewState } from "@mishap/results/finding-review";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { type ReactNode, useEffect } from "react";
import { useNavigate, useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { Decisions, FindingDetails } from "../components/finding-details.tsx";
import { Card } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { useKeys } from "../use-keys.ts";
import { FindingOrigin } from "./finding-origin.tsx";
import { lastList } from "./last-list.ts";
import { KeyButton, TriageControls } from "./triage-controls.tsx";

export function FindingPage(): ReactNode {
  const { findingId = "" } = useParams();
  return (
    <Loaded query={useApi("finding", [findingId])}>
      {(finding) => (
        <>
          <Heading finding={finding} />
          <div className="columns finding">
            <div className="card">
              <FindingDetails finding={finding} withoutReview />
            </div>
            <div className="stack">
              <Card title="Review">
                <TriageControls finding={finding} />
                <Decisions finding={finding} />
              </Card>
              <FindingOrigin finding={finding} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}

function Heading({ finding }: { finding: ReviewedFinding }): ReactNode {
  const { id, jobId, taskId, severity, status, agent, episodeId } = finding;
  const hasEpisode = !isNotFound(useApi("episode", [episodeId]).error);
  const navigate = useNavigate();
  const visit = lastList.get(jobId);
  const { ids = [], search = "" } = visit ?? {};
  const position = ids.indexOf(id);
  useEffect(() => {
    if (visit && position >= 0) visit.selected = id;
  }, [visit, position, id]);

  const list = links.job(jobId, "findings") + (search && `?${search}`);
  function step(by: number): void {
    const neighbour = position >= 0 && ids[position + by];
    // Through the router, which draws it before the next key; and replaced, so that Back returns to the list.
    if (neighbour) navigate(links.finding(neighbour).slice(1), { replace: true });
  }
  useKeys({ j: () => step(1), k: () => step(-1), l: () => location.assign(list) });

  return (
    <div className="heading finding-heading">
      <div>
        <h1 className={finding.review ?? undefined}>
          <Name>{taskId}</Name> <Badge value={severity} /> <Badge value={status} />{" "}
          {finding.labels.length > 0 && <Badge value={reviewState(finding)} />}
        </h1>
        <p className="muted">
          <a href={list}>All findings</a> <kbd>L</kbd> · <Name>{agentLabel(agent)}</Name> · <Name>{id}</Name>
          {position >= 0 && ` · ${position + 1} of ${ids.length}`}
        </p>
      </div>
      <div className="toolbar">
        {position >= 0 && ids.length > 1 && (
          <>
            <KeyButton letter="K" disabled={position === 0} onClick={() => step(-1)}>
              Previous
            </KeyButton>
            <KeyButton letter="J" disabled={position === ids.length - 1} onClick={() => step(1)}>
              Next
            </KeyButton>
          </>
        )}
        <a className="button" href={links.reproduce(jobId, id)}>
          Reproduce
        </a>
        {hasEpisode && (
          <a className="button primary" href={links.episode(episodeId)}>
            Replay the episode
          </a>
        )}
      </div>
    </div>
  );
}
