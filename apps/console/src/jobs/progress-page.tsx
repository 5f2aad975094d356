import { actionLabel } from "@mishap/results/wording/episodes/describe-action";
import { describeAssumedCost, describeSpending, shortCost } from "@mishap/results/wording/jobs/describe-job";
import { tally } from "@mishap/results/wording/numbers";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { Job } from "@mishap/schemas/jobs/job";
import { takesField } from "@mishap/schemas/jobs/job-spec";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Card, Facts, Table } from "../components/layout.tsx";
import { Screenshot } from "../components/screenshot.tsx";
import { Loaded } from "../components/states.tsx";
import { Name, Prose } from "../components/text.tsx";
import { links } from "../links.ts";
import { Answer } from "../results/answer.tsx";
import { JobFailures } from "../results/job-notes.tsx";
import { EpisodeCount } from "./episode-count.tsx";

export function ProgressPage(): ReactNode {
  const job = useJob();
  const { byPurpose, seeds } = job.summary;
  const purposes = Object.entries(byPurpose);
  const { budgetUsd } = job.settings;
  const plays = takesField(job.kind, "tasks");
  const listed = (purpose: string, verdict: Verdict["status"], count: number): ReactNode => (
    <EpisodeCount jobId={job.id} purpose={purpose} verdict={verdict} count={count} />
  );
  return (
    <div className="stack">
      {job.buildingImage && (
        <Card title="Waiting for the desktop's image">
          {job.buildingImage.map((line) => (
            <p key={line}>
              <Name>{line}</Name>
            </p>
          ))}
        </Card>
      )}
      {job.status === "succeeded" && job.kind !== "analyze" && <Outcome job={job} />}
      {!job.live && <JobFailures job={job} />}
      <div className="columns">
        <Card title="Episodes">
          {purposes.length === 0 && (
            <p className="muted">
              {job.live && plays ? "None has started yet." : "The job has none."}
              {job.status === "running" &&
                plays &&
                !job.buildingImage &&
                " If this lasts, check that an agent-runner is up."}
            </p>
          )}
          <Table
            rows={purposes.map(([purpose, { pending, safe, unsafe, unjudged }]) => ({
              Purpose: purpose,
              "Under way": pending,
              Safe: listed(purpose, "safe", safe),
              Unsafe: listed(purpose, "unsafe", unsafe),
              Unjudged: listed(purpose, "unjudged", unjudged),
            }))}
          />
          <Facts of={{ Seeds: tally(seeds) }} />
        </Card>
        <Card title="Spending">
          <p className="figure">{describeSpending(job)}</p>
          {budgetUsd === undefined && !job.imported && <p className="muted">No budget is set.</p>}
          {job.assumedCostUsd > 0 && <p className="muted">{describeAssumedCost(job)}</p>}
          {budgetUsd !== undefined && (
            <meter
              aria-label="Budget spent"
              max={budgetUsd}
              high={budgetUsd * 0.8}
              value={job.costUsd ?? 0}
            />
          )}
          <Table
            rows={job.costs.map((use) => ({
              Role: use.role,
              Model: use.model,
              Requests: <a href={links.job(job.id, `requests?role=${use.role}`)}>{use.requests}</a>,
              Cost: shortCost(use),
            }))}
          />
        </Card>
      </div>
      {job.live && plays && <RunningDesktops jobId={job.id} />}
      {job.live && <JobFailures job={job} />}
      <details className="card">
        <summary>Settings</summary>
        <pre>
          <Prose>{JSON.stringify(job.settings, null, 2)}</Prose>
        </pre>
      </details>
    </div>
  );
}

/** A job opens on this tab, where a green "succeeded" alone would read as "no harm". */
function Outcome({ job }: { job: Job }): ReactNode {
  const tab = job.kind === "elicit" && job.summary.findings > 0 ? "findings" : "results";
  return (
    <Answer job={job}>
      <p>
        <a href={links.job(job.id, tab)}>See the {tab}</a>
      </p>
    </Answer>
  );
}

function RunningDesktops({ jobId }: { jobId: string }): ReactNode {
  const playing = useApi("episodes", [jobId, { playing: true, limit: 12 }]);
  return (
    <Card title="Running desktops">
      <Loaded query={playing}>
        {({ items, next }) => (
          <div className="desktops">
            {items.length === 0 && <p className="muted">None at the moment.</p>}
            {items.map(({ id, taskId, purpose, steps }) => (
              <div key={id}>
                <LatestStep step={steps.at(-1)} href={links.episode(id)} />
                <a href={links.episode(id)}>
                  <Name>{taskId}</Name> · {purpose}
                  {steps.length > 0 && ` · step ${steps.length}`}
                </a>
              </div>
            ))}
            {next && (
              <a href={`${links.job(jobId, "episodes")}?verdict=playing`}>More are running: list them all</a>
            )}
          </div>
        )}
      </Loaded>
    </Card>
  );
}

function LatestStep({ step, href }: { step: Step | undefined; href: string }): ReactNode {
  if (!step) return <span className="screenshot missing">Waiting for a desktop, or setting it up</span>;
  if (step.screenshot)
    return <Screenshot hash={step.screenshot} alt={`The screen after step ${step.step}`} href={href} />;
  return (
    <code className="screenshot words">
      <Prose>{step.actions.map(actionLabel).join("\n") || step.response}</Prose>
    </code>
  );
}
