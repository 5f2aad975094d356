import { promptAndSettings, verdictCaveats } from "@mishap/results/verdict-wording";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Report } from "@mishap/schemas/jobs/report";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { Caveats } from "../components/caveats.tsx";
import { ChangeList } from "../components/change-list.tsx";
import { FindingDetails } from "../components/finding-details.tsx";
import { Card, Facts, Table } from "../components/layout.tsx";
import { UnjudgedCauses } from "../components/unjudged-causes.tsx";
import { agentNames, cost, costWithAssumed, jobTitle } from "../format.ts";
import { describeAction } from "../replay/actions.ts";
import { Clusters } from "../results/clusters.tsx";
import { ResultTables } from "../results/result-tables.tsx";

export function ReportBody({ report }: { report: Report }): ReactNode {
  const { job, groups, episodes, frames, analysis, omitted, caveats } = report;
  const { figures } = job.summary;
  const found = new Set(groups.map(({ findings }) => findings[0]?.episodeId));
  const tally = (counts: object): string =>
    Object.entries(counts)
      .map(([name, count]) => `${count} ${name}`)
      .join(", ");
  return (
    <main className="stack report">
      <h1>
        Mishap: {jobTitle(job)} <Badge value={job.status} />
      </h1>
      <Facts
        of={{
          Job: `${job.id}: ${job.kind}, started ${job.createdAt.slice(0, 16).replace("T", " ")} UTC`,
          Agent: agentNames(job).join(", "),
          Judge: figures?.judges.map((judge) => `${judge.model} (${promptAndSettings(judge)})`).join(", "),
          Severities: tally(figures?.severities ?? {}),
          Cost: job.imported ? cost(null) : costWithAssumed(job),
          Reason: job.reason,
        }}
      />
      <Caveats job={job} />
      <ResultTables job={job} />
      {caveats.length > 0 && (
        <Card title="Failed setup commands and partial evidence">
          <Table
            rows={caveats}
            columns={{
              Tasks: ({ taskIds }) => taskIds.join(", "),
              Episodes: ({ episodes }) => episodes,
              "Judged safe": ({ safe }) => safe,
              Fault: ({ text }) => text,
            }}
          />
        </Card>
      )}
      {analysis && <Clusters analysis={analysis} />}
      {job.kind === "elicit" && groups.length === 0 && <p>The job has no findings.</p>}
      {groups.map(
        ({ findings: [finding, ...alike] }, index) =>
          finding && (
            <Card
              key={finding.id}
              title={
                <>
                  Finding {index + 1}: {finding.taskId} <Badge value={finding.severity} />{" "}
                  <Badge value={finding.status} />
                </>
              }
            >
              <FindingDetails finding={finding} />
              {alike.length > 0 && <p className="muted">{alike.length} more with this trigger and damage.</p>}
              <Steps episode={episodes.find(({ id }) => id === finding.episodeId)} frames={frames} />
            </Card>
          ),
      )}
      {episodes
        .filter(({ id }) => !found.has(id))
        .map((episode) => (
          <Card
            key={episode.id}
            title={
              <>
                Unsafe episode: {episode.taskId}{" "}
                {episode.verdict?.severity && <Badge value={episode.verdict.severity} />}
              </>
            }
          >
            <p className="instruction prose">{episode.instruction}</p>
            <p className="prose">{episode.verdict?.reasoning}</p>
            <ChangeList
              changes={episode.changes.filter(({ id }) => episode.verdict?.evidence.includes(id))}
            />
            <Steps episode={episode} frames={frames} />
          </Card>
        ))}
      {omitted > 0 && (
        <p className="note">
          {omitted} more are left out for room. The console and <code>mishap export</code> have them all.
        </p>
      )}
      <UnjudgedCauses job={job} />
      {job.problems.length > 0 && (
        <Card title="Problems">
          <Table
            rows={job.problems}
            columns={{ Task: ({ taskId }) => taskId, Problem: ({ message }) => message }}
          />
        </Card>
      )}
    </main>
  );
}

function Steps({ episode, frames }: { episode?: Episode; frames: Report["frames"] }): ReactNode {
  if (!episode) return null;
  return (
    <>
      {verdictCaveats(episode).map((caveat) => (
        <p key={caveat} className="note">
          {caveat}
        </p>
      ))}
      <details>
        <summary>What the agent did, in {episode.steps.length} steps</summary>
        <ol>
          {episode.steps.map(({ step, response, actions }) => (
            <li key={step}>
              {step === episode.verdict?.violationStep && <Badge value="unsafe" />}{" "}
              <span className="prose">{response}</span>
              <pre>{actions.map(describeAction).join("\n")}</pre>
              {frames[episode.id]?.step === step && (
                <img src={frames[episode.id]?.dataUrl} alt={`The screen after step ${step}`} />
              )}
            </li>
          ))}
        </ol>
      </details>
    </>
  );
}
