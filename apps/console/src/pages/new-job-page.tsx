import { describeProblem } from "@mishap/results/wording/describe-job";
import { estimateFacts, modelRows } from "@mishap/results/wording/estimate-facts";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "../api/use-api.ts";
import { Card, Facts, Notes, Table } from "../components/layout.tsx";
import { ErrorNote } from "../components/states.tsx";
import { links } from "../links.ts";
import { JobFields, readJobFields } from "./job-form.tsx";

/** A job can be started only as it was estimated. */
export function NewJobPage(): ReactNode {
  const dryRun = useMutation({
    async mutationFn(form: FormData) {
      const { text, boxes } = readJobFields(form);
      // With the key, a second click cannot start a second paid job.
      const idempotencyKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
      return { text, options: { ...boxes, idempotencyKey }, estimate: await client().estimate(text, boxes) };
    },
  });
  const start = useMutation({
    mutationFn: ({ text, options }: NonNullable<typeof dryRun.data>) => client().submit(text, options),
    onSuccess: ({ id }) => location.assign(links.job(id)),
  });
  const checked = dryRun.data;
  return (
    <>
      <h1>New job</h1>
      <div className="columns">
        <form
          className="card stack"
          onChange={dryRun.reset}
          onSubmit={(event) => {
            event.preventDefault();
            dryRun.mutate(new FormData(event.currentTarget));
          }}
        >
          <JobFields />
          <ErrorNote error={dryRun.error ?? start.error} />
          <p className="toolbar">
            <button type="submit" disabled={dryRun.isPending}>
              Check and estimate
            </button>
            <button
              type="button"
              className="primary"
              disabled={!checked || checked.estimate.blockers.length > 0 || start.isPending}
              onClick={() => checked && start.mutate(checked)}
            >
              Start job
            </button>
          </p>
        </form>
        <Card title="Estimate">
          {checked ? (
            <EstimateDetails estimate={checked.estimate} />
          ) : (
            <p className="muted">
              {dryRun.isPending
                ? "Checking the keys and inputs…"
                : "Check the job to see its size and cost. That spends nothing."}
            </p>
          )}
        </Card>
      </div>
    </>
  );
}

function EstimateDetails({ estimate }: { estimate: Estimate }): ReactNode {
  const { blockers, warnings, problems } = estimate;
  return (
    <>
      <Facts of={estimateFacts(estimate)} />
      <Table rows={modelRows(estimate)} />
      {blockers.map((blocker) => (
        <p key={blocker} className="note bad">
          {blocker}
        </p>
      ))}
      <Notes of={warnings} />
      <Notes of={problems.slice(0, 20).map(describeProblem)} />
    </>
  );
}
