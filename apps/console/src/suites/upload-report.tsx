import {
  describeRead,
  importGaps,
  needsRows,
  suiteChanges,
} from "@mishap/results/wording/jobs/describe-import";
import { jobTitle } from "@mishap/results/wording/jobs/describe-job";
import { firstOf } from "@mishap/results/wording/numbers";
import type { ImportReport } from "@mishap/schemas/jobs/import-report";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Table } from "../components/layout.tsx";
import { Name, Wording } from "../components/text.tsx";
import { links } from "../links.ts";
import type { SuiteInHand } from "./suite-in-hand.ts";

const MOST_JOBS = 10;
const MOST_LINES = 1000;

export function UploadReport({ report, inHand }: { report: ImportReport; inHand?: SuiteInHand }): ReactNode {
  const { suite, suiteChange, jobIds, needs } = report;
  const { missingTasks, unmatchedDecisions, skipped } = importGaps(report);
  const supplied = suite && inHand?.name !== suite ? inHand : undefined;
  return (
    <>
      <p>
        <strong>{describeRead(report)}</strong>{" "}
        {suite && suiteChange && (
          <>
            The suite <SuiteLink name={suite} /> {suiteChanges[suiteChange]}
          </>
        )}
      </p>
      {jobIds.length > 0 && (
        <ul aria-label="Imported jobs">
          {jobIds.slice(0, MOST_JOBS).map((id) => (
            <ImportedJob key={id} id={id} />
          ))}
          {jobIds.length > MOST_JOBS && (
            <li>
              <a href="#/">{jobIds.length - MOST_JOBS} more, among the jobs</a>
            </li>
          )}
        </ul>
      )}
      {supplied && (
        <p>
          The suite <SuiteLink name={supplied.name} />{" "}
          {supplied.missingTasks.length > 0 ? "still lacks some tasks." : "now has all of its tasks."}
        </p>
      )}
      <Gap {...missingTasks} items={(supplied ?? report).missingTasks}>
        Upload their task files next: the folder <code>evaluation_examples</code> of OSWorld, or your own
        files with these ids. This suite is kept, and then runs as it is.
      </Gap>
      <Gap {...unmatchedDecisions} />
      <Gap {...skipped} />
      {needs.length > 0 && (
        <details open={needs.some(({ unsupportedSteps }) => unsupportedSteps.length > 0)}>
          <summary>What the tasks need</summary>
          <Table rows={needsRows(needs)} />
        </details>
      )}
    </>
  );
}

function SuiteLink({ name }: { name: string }): ReactNode {
  return (
    <a href={links.suite(name)}>
      <Name>{name}</Name>
    </a>
  );
}

function ImportedJob({ id }: { id: string }): ReactNode {
  const job = useApi("job", [id]).data;
  return (
    <li>
      <a href={links.job(id)}>
        <Name>{job ? jobTitle(job) : id}</Name>
      </a>
    </li>
  );
}

function Gap({
  heading,
  items,
  children,
}: {
  heading: string;
  items: string[];
  children?: ReactNode;
}): ReactNode {
  if (items.length === 0) return null;
  const title = `${heading} (${items.length})`;
  return (
    <div className="note gap">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ul aria-label={title} tabIndex={0}>
        {[...firstOf(items, MOST_LINES).entries()].map(([position, item]) => (
          <li key={position}>
            <Wording>{item}</Wording>
          </li>
        ))}
      </ul>
    </div>
  );
}
