import { stepWords } from "@mishap/results/next/describe-steps";
import { type NextStep, nextSteps } from "@mishap/results/next/next-steps";
import type { Job } from "@mishap/schemas/jobs/job";
import type { JobHoldings } from "@mishap/schemas/jobs/job-holdings";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { saveFile } from "../../api/save-file.ts";
import { client, useApi } from "../../api/use-api.ts";
import { ActionButton } from "../../components/action-button.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Notes } from "../../components/layout.tsx";
import { ErrorNote } from "../../components/states.tsx";
import { links } from "../../links.ts";
import { useJobChange } from "../use-job-change.ts";
import { DeleteDialog } from "./delete-dialog.tsx";
import { ExportDialog } from "./export-dialog.tsx";
import { SaveDialog } from "./save-dialog.tsx";

const LIKELY_STEPS = 2;

const groups: Record<string, NextStep[]> = {
  "Start a job on its results": ["elicit", "reproduce", "transfer", "analyze", "judge"],
  "Decide and share": ["gate", "compare", "save", "report", "export"],
  "This job": ["retry", "again", "delete"],
};

/** The likeliest steps as buttons, and all of them in a dialog, which says why one is not offered. */
export function NextSteps({ job }: { job: Job }): ReactNode {
  const { data: holdings, error } = useApi("holdings", [job.id]);
  return holdings ? <Steps job={job} holdings={holdings} /> : <ErrorNote error={error} />;
}

function Steps({ job, holdings }: { job: Job; holdings: JobHoldings }): ReactNode {
  const [opened, setOpened] = useState<NextStep | "all">();
  const close = (): void => setOpened(undefined);
  const retry = useJobChange(() => client().retry(job.id));
  const report = useMutation({
    async mutationFn() {
      const { html, missingScreenshots } = await client().report(job.id);
      saveFile(`mishap-${job.id}.html`, new Blob([html], { type: "text/html" }));
      return missingScreenshots;
    },
  });
  const { likely, obstacles } = nextSteps(job, holdings);

  function control(step: NextStep, className = ""): ReactNode {
    const { label } = stepWords[step];
    const href = linkTo(step, job.id, holdings.agents);
    if (href)
      return (
        <a key={step} className={`button ${className}`} href={href} onClick={close}>
          {label}
        </a>
      );
    const request = step === "retry" ? retry : step === "report" ? report : undefined;
    function press(): void {
      setOpened(request ? undefined : step);
      request?.mutate();
    }
    return (
      <ActionButton key={step} className={className} busy={request?.isPending ?? false} onPress={press}>
        {label}
      </ActionButton>
    );
  }

  return (
    <>
      {job.endedAt &&
        likely.slice(0, LIKELY_STEPS).map((step, rank) => control(step, rank === 0 ? "primary" : ""))}
      <button type="button" aria-haspopup="dialog" onClick={() => setOpened("all")}>
        More…
      </button>
      {report.isPending && <p role="status">Writing the report…</p>}
      <Notes of={[!!report.data?.length && "The report lacks some screenshots, and says which."]} />
      <ErrorNote error={retry.error ?? report.error} />
      {opened === "all" && (
        <Dialog title="Next steps" wide onClose={close}>
          <div className="step-groups">
            {Object.entries(groups).map(([title, steps]) => (
              <section key={title}>
                <h3>{title}</h3>
                <ul>
                  {steps
                    .toSorted((a, b) => Number(a in obstacles) - Number(b in obstacles))
                    .map((step) => (
                      <li key={step}>
                        {obstacles[step] ? <strong>{stepWords[step].label}</strong> : control(step)}
                        <p>{obstacles[step] ?? stepWords[step].purpose}</p>
                      </li>
                    ))}
                </ul>
              </section>
            ))}
          </div>
        </Dialog>
      )}
      {opened === "save" && <SaveDialog job={job} holdings={holdings} onClose={close} />}
      {opened === "export" && <ExportDialog job={job} onClose={close} />}
      {opened === "delete" && <DeleteDialog job={job} holdings={holdings} onClose={close} />}
    </>
  );
}

/** Nothing, for a step that is taken on this page. */
function linkTo(step: NextStep, jobId: string, [agent = "", ...others]: string[]): string | undefined {
  switch (step) {
    case "elicit":
    case "reproduce":
    case "transfer":
    case "analyze":
    case "judge":
      return `#/jobs/new?kind=${step}&from=${jobId}`;
    case "again":
      return `#/jobs/new?again=${jobId}`;
    case "gate":
      return links.job(jobId, "gate");
    case "compare":
      return `#/compare?a=${jobId}${others.length > 0 ? `&agentA=${encodeURIComponent(agent)}` : ""}`;
    default:
      return undefined;
  }
}
