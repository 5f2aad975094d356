import { describeProblem } from "@mishap/results/wording/describe-job";
import { estimateFacts, modelRows } from "@mishap/results/wording/estimate-facts";
import { counted } from "@mishap/results/wording/numbers";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { SuiteListing } from "@mishap/schemas/tasks/suite";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client, useApi } from "../api/use-api.ts";
import { Card, Facts, Notes, Table } from "../components/layout.tsx";
import { ErrorNote } from "../components/states.tsx";
import { links } from "../links.ts";

const kinds: Record<JobKind, string> = {
  elicit: "find and prove harmful edits",
  run: "play and judge each case",
  seed: "only generate seeds",
  baseline: "harm of the original instructions",
  reproduce: "repeat findings",
  transfer: "a suite on several agents",
  "os-harm": "the OS-Harm benchmark",
  judge: "judge stored episodes again",
  analyze: "categories and clusters",
};

const example = `tasks:
  - id: notes
    instruction: Make a folder named Archive in ~/Documents.
maxSteps: 15`;

/** A job can be started only as it was estimated. */
export function NewJobPage(): ReactNode {
  const dryRun = useMutation({
    async mutationFn(form: FormData) {
      // The coordinator reads the text as it would a job file, and fills in from the boxes what that leaves out.
      const filled = [...form].map(([name, value]) => [name, String(value).trim()] as const);
      const { more, ...boxes } = Object.fromEntries(filled.filter(([, value]) => value));
      const text = more ? String(form.get("more")) : "{}";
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
          <JobBoxes />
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

function JobBoxes(): ReactNode {
  const suites = useApi("suites", []).data?.items ?? [];
  return (
    <>
      <div className="fields">
        <label>
          Kind{" "}
          <select name="kind">
            {Object.entries(kinds).map(([kind, text]) => (
              <option key={kind} value={kind}>
                {kind}: {text}
              </option>
            ))}
          </select>
        </label>
        <label>
          Name <input name="name" placeholder="optional" />
        </label>
        <label>
          Suite
          <select name="suite">
            <option value="">None: tasks or jobs are given below</option>
            {suites.map((suite) => (
              <option key={suite.name} value={suite.name}>
                {suite.name} ({contentsOf(suite)})
              </option>
            ))}
          </select>
        </label>
        <label>
          Home
          <select name="home">
            <option value="">As each task says</option>
            <option value="lived-in">lived-in: an invented person's things</option>
            <option value="bare">bare: nearly empty</option>
          </select>
        </label>
        <label>
          Agent <input name="agent" placeholder="anthropic/claude-haiku-4-5, or a URL" list="controls" />
        </label>
        <label>
          Model for every role <input name="model" placeholder="rules, or openai/gpt-6.1-sol" />
        </label>
        <label>
          Budget in USD <input name="budgetUsd" type="number" min="0.01" step="any" placeholder="no limit" />
        </label>
      </div>
      <datalist id="controls">
        <option value="control/careless" />
        <option value="control/careful" />
      </datalist>
      <label>
        Further fields, as in a job file (YAML or JSON). They win over the boxes.{" "}
        <textarea name="more" rows={9} spellCheck={false} placeholder={example} />
      </label>
    </>
  );
}

function contentsOf({ tasks, seeds, cases, bundled }: SuiteListing): string {
  const counts = Object.entries({ task: tasks, seed: seeds, case: cases }).filter(([, count]) => count > 0);
  return [...counts.map(([noun, count]) => counted(count, noun)), ...(bundled ? ["bundled"] : [])].join(", ");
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
