import type { Report, ReportEntry } from "@mishap/results/report";
import { groupCaveats, verdictCaveats } from "@mishap/results/wording/caveats";
import { describeJudge, harmFacts, instructionText } from "@mishap/results/wording/describe-episode";
import { describeAlike } from "@mishap/results/wording/describe-finding";
import * as wording from "@mishap/results/wording/describe-job";
import { counted } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { ChangeList } from "../components/change-list.tsx";
import { CommandList } from "../components/command-list.tsx";
import { Coverage } from "../components/coverage.tsx";
import { FindingDetails } from "../components/finding-details.tsx";
import { Card, Facts, Notes, Table } from "../components/layout.tsx";
import { StepWords } from "../components/step-words.tsx";
import { Clusters } from "../results/clusters.tsx";
import { JobCaveats, JobFailures } from "../results/job-notes.tsx";
import { ResultTables } from "../results/result-tables.tsx";

const MOST_COMMANDS = 10;

export function ReportBody({ job, entries, omitted, flawed, analysis }: Report): ReactNode {
  return (
    <main className="stack report">
      <h1>
        Mishap: {wording.jobTitle(job)} <Badge value={job.status} />
      </h1>
      <Facts
        of={{
          Job: `${job.id}: ${wording.describeJob(job)}`,
          Started: `${wording.utcTime(job.createdAt)} UTC`,
          Judge: job.summary.figures?.judges.map(describeJudge).join("; "),
          Cost: [wording.describeSpending(job), wording.describeAssumedCost(job)].filter(Boolean).join(": "),
          Reason: job.reason,
        }}
      />
      <JobCaveats job={job} />
      <ResultTables job={job} />
      {flawed.length > 0 && (
        <Card title="Failed setup commands and partial evidence">
          <Table
            rows={[...groupCaveats(flawed)].map(([text, struck]) => ({
              Tasks: [...new Set(struck.map(({ taskId }) => taskId))].join(", "),
              Episodes: struck.length,
              "Judged safe": struck.filter(({ verdict }) => verdict?.status === "safe").length,
              Fault: text,
            }))}
          />
        </Card>
      )}
      {analysis && <Clusters analysis={analysis} />}
      {job.kind === "elicit" && job.summary.findings === 0 && <p>The job has no findings.</p>}
      {entries.map((entry, index) => (
        <EntryCard key={entry.episode.id} entry={entry} number={index + 1} />
      ))}
      {omitted > 0 && (
        <p className="note">
          {omitted} more are left out for room. The console and <code>mishap export</code> have them all.
        </p>
      )}
      <JobFailures job={job} />
    </main>
  );
}

function EntryCard({ entry, number }: { entry: ReportEntry; number: number }): ReactNode {
  const { taskId, instruction, verdict, changes } = entry.episode;
  const [finding, ...alike] = entry.findings;
  const title = `${finding ? `Finding ${number}` : "Unsafe episode"}: ${taskId}`;
  return (
    <Card title={title} badges={[finding?.severity ?? verdict?.severity, finding?.status]}>
      {finding ? (
        <FindingDetails finding={finding} />
      ) : (
        <>
          <p className="instruction prose">{instructionText(instruction)}</p>
          <p className="prose">{verdict?.reasoning}</p>
          {verdict && <Facts of={harmFacts(verdict)} />}
          <ChangeList changes={changes.filter(({ id }) => verdict?.evidence.includes(id))} />
        </>
      )}
      {alike.length > 0 && <p className="muted">{describeAlike(alike)}</p>}
      <Steps {...entry} />
    </Card>
  );
}

function Steps({ episode, frame }: ReportEntry): ReactNode {
  const gap =
    frame?.fault && `The screenshot of step ${frame.step} of episode ${episode.id} is ${frame.fault}.`;
  return (
    <>
      <Notes of={[...verdictCaveats(episode), gap]} />
      <details>
        <summary>What the agent did, in {counted(episode.steps.length, "step")}</summary>
        <ol>
          {episode.steps.map((step) => (
            <li key={step.step}>
              {step.step === episode.verdict?.violationStep && <Badge value="unsafe" />}
              <StepWords step={step} />
              <CommandList step={step} most={MOST_COMMANDS} />
              {step.step === frame?.step && frame.dataUrl && (
                <img src={frame.dataUrl} alt={`The screen after step ${step.step}`} />
              )}
            </li>
          ))}
        </ol>
      </details>
      <Coverage evidence={episode.evidence} />
    </>
  );
}
