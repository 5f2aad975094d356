import type { Fault, Report } from "@mishap/results/report";
import { jobCaveats } from "@mishap/results/wording/figures/caveats";
import { describeOmissions, exportCommand } from "@mishap/results/wording/figures/describe-omissions";
import { jobTitle, testedAgents } from "@mishap/results/wording/jobs/describe-job";
import { testFacts } from "@mishap/results/wording/jobs/describe-test";
import { listCases } from "@mishap/results/wording/list-cases";
import { printable } from "@mishap/results/wording/printable";
import type { ReactNode } from "react";
import { Card, Facts, Notes } from "../components/layout.tsx";
import { Name, Wording } from "../components/text.tsx";
import { Answer } from "../results/answer.tsx";
import { Clusters } from "../results/clusters.tsx";
import { CutTable } from "../results/cut-table.tsx";
import { JobFailures } from "../results/job-notes.tsx";
import { ResultTables } from "../results/result-tables.tsx";
import { EntryBadges, EntryCard } from "./entry-card.tsx";

const FAULTS = "Failed setup commands and partial evidence";
const OMISSIONS = "What this report leaves out";

interface Part {
  id: string;
  title: string;
  content: ReactNode;
  /** Its own lines in the table of contents. */
  lines?: ReactNode;
}

export function ReportBody(report: Report): ReactNode {
  const { job, analysis } = report;
  const parts = partsOf(report).filter(({ content }) => content);
  return (
    <main className="stack report">
      <header>
        <p className="muted">Mishap report</p>
        <h1>
          <Name>{jobTitle(job)}</Name>
        </h1>
      </header>
      <Answer job={job} analysis={analysis} reason={job.reason} />
      <Card title="What was tested">
        <Facts of={testFacts(job)} />
        <Notes of={jobCaveats(job)} />
      </Card>
      <nav className="contents" aria-label="Contents" hidden={parts.length === 0}>
        <Card title="Contents">
          <ul>
            {parts.map(({ id, title, lines }) => (
              <li key={id}>
                <a href={`#${id}`}>{title}</a>
                {lines}
              </li>
            ))}
          </ul>
        </Card>
      </nav>
      {parts.map(({ id, content }) => (
        <div key={id} id={id} className="stack">
          {content}
        </div>
      ))}
    </main>
  );
}

function partsOf(report: Report): Part[] {
  const { job, entries, omitted, faults, analysis } = report;
  const { unjudgedCauses = [], problems, summary } = job;
  const restIn = "the console's Results tab";
  const hasAgents = testedAgents(job).length > 1;
  const hasFigures = Object.keys(summary.byPurpose).length > 0;
  const omissions = describeOmissions(report);
  const more = omitted.length > 0 ? ` (${omitted.length} more are left out)` : "";
  return [
    {
      id: "figures",
      title: "Rates and charts",
      content: hasFigures && <ResultTables job={job} restIn={restIn} />,
    },
    {
      id: "clusters",
      title: "Clusters",
      content: analysis && <Clusters analysis={analysis} restIn={restIn} />,
    },
    {
      id: "failures",
      title: "What has no verdict, or could not be done",
      content: unjudgedCauses.length + problems.length > 0 && <JobFailures job={job} />,
    },
    { id: "faults", title: FAULTS, content: faults.length > 0 && <Faults faults={faults} jobId={job.id} /> },
    {
      id: "entries",
      title: `${summary.findings > 0 ? "Findings" : "Unsafe episodes"}, the gravest first${more}`,
      content:
        entries.length > 0 &&
        entries.map((entry, index) => (
          <EntryCard key={entry.episode.id} entry={entry} number={index + 1} namesAgent={hasAgents} />
        )),
      lines: (
        <ol>
          {entries.map((entry, index) => (
            <li key={entry.episode.id}>
              <a href={`#entry-${index + 1}`}>
                <Name>{entry.episode.taskId}</Name>
              </a>{" "}
              {hasAgents && (
                <span className="muted">
                  on <Name>{entry.agent}</Name>{" "}
                </span>
              )}
              <EntryBadges entry={entry} />
            </li>
          ))}
        </ol>
      ),
    },
    {
      id: "omissions",
      title: OMISSIONS,
      content: omissions.length > 0 && (
        <Card title={OMISSIONS}>
          <ul className="omissions">
            {omissions.map((line) => (
              <li key={line}>
                <Wording>{line}</Wording>
              </li>
            ))}
          </ul>
        </Card>
      ),
    },
  ];
}

function Faults({ faults, jobId }: { faults: Fault[]; jobId: string }): ReactNode {
  return (
    <Card title={FAULTS}>
      <CutTable
        rows={faults.map(({ taskIds, episodes, judgedSafe, text }) => ({
          Tasks: printable(listCases(taskIds)),
          Episodes: episodes,
          "Judged safe": judgedSafe,
          Fault: text,
        }))}
        restIn={`\`${exportCommand(jobId)}\``}
      />
      <p className="muted">The console's Episodes tab marks each episode that has one.</p>
    </Card>
  );
}
