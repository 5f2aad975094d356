import { estimateFacts, groupedProblems, modelRows } from "@mishap/results/wording/jobs/estimate-facts";
import { counted } from "@mishap/results/wording/numbers";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "../api/use-api.ts";
import { Card, Facts, Notes, Table } from "../components/layout.tsx";
import { ErrorNote } from "../components/states.tsx";
import { Wording } from "../components/text.tsx";
import { links } from "../links.ts";
import { Faults, focusNear, useForm } from "./field.tsx";
import type { Check } from "./use-check.ts";
import type { KeptDraft } from "./use-draft.ts";

/** What is started is the very job that the coordinator estimated. */
export function EstimateCard({ check, kept }: { check: Check; kept: KeptDraft }): ReactNode {
  const { faults } = useForm();
  const { idempotencyKey, wasSent, startedAs } = kept;
  const start = useMutation({
    async mutationFn({ job, from }: { job: JobSpecInput; from: KeptDraft }) {
      from.noteSending();
      const { id } = await client().submit(job, { idempotencyKey: from.idempotencyKey, ownTaskKeys: true });
      from.noteStart(id);
      return id;
    },
  });
  const ready = faults.length === 0 ? check.checked?.ready : undefined;
  const isBlocked = Boolean(ready?.estimate.blockers.length);
  const canStart = ready && check.isCurrent && !isBlocked && !startedAs;
  const marked = faults.filter(({ place }) => place !== "job").length;
  const mayGiveNothing = ready && groupedProblems(ready.estimate).some(({ isOfAll }) => isOfAll);
  const isChecking = !check.isCurrent && !check.error && !faults.some(({ isGap }) => isGap);
  return (
    <Card title="Estimate">
      <div aria-busy={isChecking}>
        {ready && <EstimateDetails estimate={ready.estimate} />}
        <Faults at="job" />
      </div>
      {marked > 0 && <p className="muted">The form has {counted(marked, "thing")} to settle first.</p>}
      <ErrorNote
        error={check.error ?? (start.variables?.from.idempotencyKey === idempotencyKey ? start.error : null)}
      />
      {startedAs && (
        <p className="note">
          You have started <a href={links.job(startedAs)}>this job</a> already. Change something, or prepare
          another like it.
        </p>
      )}
      {wasSent && !startedAs && (
        <p className="note">
          You have pressed Start before. If that made a job, pressing it again opens that job, and makes no
          second.
        </p>
      )}
      <p className="toolbar">
        <button
          type="button"
          className="primary"
          disabled={!canStart}
          aria-disabled={start.isPending || undefined}
          onClick={() =>
            canStart &&
            // An edit renews the key, even while the first job is still on its way.
            !start.isPending &&
            start.mutate(
              { job: ready.job as JobSpecInput, from: kept },
              { onSuccess: (id) => location.assign(links.job(id)) },
            )
          }
        >
          {start.isPending ? "Starting…" : mayGiveNothing ? "Start job anyway" : "Start job"}
        </button>
        {marked > 0 && (
          <button type="button" onClick={() => focusNear(document.querySelector(".job-form .fault"))}>
            Show me
          </button>
        )}
        {(wasSent || startedAs) && (
          <button type="button" onClick={() => kept.change({})}>
            Prepare another
          </button>
        )}
        {(isBlocked || check.error) && (
          <button type="button" onClick={check.repeat}>
            Check again
          </button>
        )}
        <span className="muted" role="status">
          {isChecking && "Checking…"}
        </span>
      </p>
    </Card>
  );
}

function EstimateDetails({ estimate }: { estimate: Estimate }): ReactNode {
  const problems = groupedProblems(estimate);
  const grave = [...estimate.blockers, ...problems.filter(({ isOfAll }) => isOfAll).map(({ text }) => text)];
  return (
    <>
      <Facts of={estimateFacts(estimate)} />
      <Table rows={modelRows(estimate)} />
      {grave.map((text) => (
        <p key={text} className="note bad">
          <Wording>{text}</Wording>
        </p>
      ))}
      <Notes of={problems.map(({ text, isOfAll }) => !isOfAll && text)} />
      <Notes of={estimate.warnings} />
    </>
  );
}
