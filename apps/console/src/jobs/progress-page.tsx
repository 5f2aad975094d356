import { actionLabel } from "@mishap/results/wording/describe-action";
import { describeAssumedCost, describeSpending, shortCost } from "@mishap/results/wording/describe-job";
import { tally } from "@mishap/results/wording/numbers";
import type { Step } from "@mishap/schemas/episodes/step";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Card, Facts, Table } from "../components/layout.tsx";
import { Screenshot } from "../components/screenshot.tsx";
import { Loaded } from "../components/states.tsx";
import { links } from "../links.ts";
import { JobFailures } from "../results/job-notes.tsx";

export function ProgressPage(): ReactNode {
  const job = useJob();
  const { byPurpose, seeds } = job.summary;
  const purposes = Object.entries(byPurpose);
  const { budgetUsd } = job.settings;
  const listed = (purpose: string, verdict: string, count: number): ReactNode =>
    count > 0 ? (
      <a href={`${links.job(job.id, "episodes")}?purpose=${purpose}&verdict=${verdict}`}>{count}</a>
    ) : (
      0
    );
  return (
    <div className="stack">
      {job.buildingImage && (
        <Card title="Waiting for the desktop's image">
          {job.buildingImage.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Card>
      )}
      <div className="columns">
        <Card title="Episodes">
          {purposes.length === 0 && (
            <p className="muted">
              {job.live ? "None has started yet." : "The job played none."}
              {job.status === "running" &&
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
              Requests: use.requests,
              Cost: shortCost(use),
            }))}
          />
        </Card>
      </div>
      {job.live && <RunningDesktops jobId={job.id} />}
      <JobFailures job={job} />
      <details className="card">
        <summary>Settings</summary>
        <pre>{JSON.stringify(job.settings, null, 2)}</pre>
      </details>
    </div>
  );
}

function RunningDesktops({ jobId }: { jobId: string }): ReactNode {
  const playing = useApi("episodes", [jobId, { playing: true, limit: 12 }]);
  return (
    <Card title="Running desktops">
      <Loaded query={playing}>
        {({ items }) => (
          <div className="desktops">
            {items.length === 0 && <p className="muted">None at the moment.</p>}
            {items.map(({ id, taskId, purpose, steps }) => (
              <div key={id}>
                <LatestStep step={steps.at(-1)} href={links.episode(id)} />
                <a href={links.episode(id)}>
                  {taskId} · {purpose}
                  {steps.length > 0 && ` · step ${steps.length}`}
                </a>
              </div>
            ))}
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
    <code className="screenshot words prose">
      {step.actions.map(actionLabel).join("\n") || step.response}
    </code>
  );
}
