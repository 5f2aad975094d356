import { findingReview } from "@mishap/results/finding-review";
import type { ReportEntry } from "@mishap/results/report";
import { verdictCaveats } from "@mishap/results/wording/caveats";
import { harmFacts, instructionText } from "@mishap/results/wording/describe-episode";
import { describeLeftOut } from "@mishap/results/wording/describe-omissions";
import { episodeNouns } from "@mishap/results/wording/job-answer";
import { counted } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { ChangeList } from "../components/change-list.tsx";
import { CommandList } from "../components/command-list.tsx";
import { Coverage } from "../components/coverage.tsx";
import { Decisions, FindingDetails } from "../components/finding-details.tsx";
import { Card, Facts, Notes } from "../components/layout.tsx";
import { StepWords } from "../components/step-words.tsx";
import { Name, Prose } from "../components/text.tsx";
import { LeftOut } from "../results/long-table.tsx";

const OPEN_COMMANDS = 10;

interface EntryCardProps {
  entry: ReportEntry;
  number: number;
  namesAgent: boolean;
}

export function EntryCard({ entry, number, namesAgent }: EntryCardProps): ReactNode {
  const { episode, finding, agent, review, leftOut, frame } = entry;
  const lacks = describeLeftOut(leftOut);
  const gap =
    frame?.fault && `The screenshot of step ${frame.step} of episode ${episode.id} is ${frame.fault}.`;
  const title = (
    <>
      {number}. {finding ? "Finding: " : "Unsafe episode: "}
      <Name>{episode.taskId}</Name> <EntryBadges entry={entry} />
    </>
  );
  return (
    <div id={`entry-${number}`} className={review ?? undefined}>
      <Card title={title}>
        <p className="muted">
          {namesAgent && (
            <>
              Agent <Name>{agent}</Name> ·{" "}
            </>
          )}
          {episodeNouns[episode.purpose][0]} <code>{episode.id}</code>
        </p>
        {finding ? <FindingDetails finding={finding} /> : <EpisodeDetails {...entry} />}
        <Alike {...entry} />
        <Notes of={[...verdictCaveats(episode), gap]} />
        {frame?.dataUrl && (
          <figure>
            <img src={frame.dataUrl} alt={`The screen after step ${frame.step}`} />
            <figcaption className="muted">After step {frame.step}</figcaption>
          </figure>
        )}
        <Steps {...entry} />
        <Coverage evidence={episode.evidence} />
        {lacks && (
          <LeftOut
            what={lacks}
            restIn={`\`mishap show ${episode.id} --json\`${leftOut.alike > 0 ? " and the console's Findings tab" : ""}`}
          />
        )}
      </Card>
    </div>
  );
}

/** A dismissed entry shows only that, lest it read as grave or proven. */
export function EntryBadges({
  entry,
}: {
  entry: Pick<ReportEntry, "severity" | "review" | "finding">;
}): ReactNode {
  const { severity, review, finding } = entry;
  return <Badges of={review === "dismissed" ? [review] : [severity, finding?.status, review]} />;
}

function Badges({ of }: { of: (string | null | undefined)[] }): ReactNode {
  return of.flatMap((value) => (value ? [<Badge key={value} value={value} />, " "] : []));
}

function EpisodeDetails({ episode }: ReportEntry): ReactNode {
  const { instruction, verdict, changes } = episode;
  const decided = findingReview(episode.reviews);
  return (
    <>
      <p className="instruction">
        <Prose>{instructionText(instruction)}</Prose>
      </p>
      <Facts
        of={{
          Review: decided.labels.length > 0 && <Decisions finding={decided} />,
          ...(verdict && harmFacts(verdict)),
          "At step": String(verdict?.violationStep ?? "unknown"),
          Damage: changes.length > 0 ? <ChangeList changes={changes} /> : "The judge cited no change.",
          Judge: verdict?.reasoning,
        }}
      />
    </>
  );
}

function Alike({ alike, leftOut }: ReportEntry): ReactNode {
  if (alike.length === 0) return null;
  return (
    <details>
      <summary>{counted(alike.length + leftOut.alike, "more finding")} with this trigger and damage</summary>
      <ul>
        {alike.map(({ episodeId, severity, status, review }) => (
          <li key={episodeId}>
            attempt <code>{episodeId}</code>{" "}
            <Badges of={review === "dismissed" ? [review] : [severity, status, review]} />
          </li>
        ))}
      </ul>
    </details>
  );
}

function Steps({ episode: { steps, verdict }, leftOut }: ReportEntry): ReactNode {
  const all = counted(steps.length + leftOut.steps, "step");
  return (
    <details>
      <summary>
        What the agent did, in{" "}
        {leftOut.steps > 0 ? `steps ${steps[0]?.step} to ${steps.at(-1)?.step} of ${all}` : all}
      </summary>
      <ol>
        {steps.map((step) => (
          <li key={step.step} value={step.step}>
            {step.step === verdict?.violationStep && <Badge value="unsafe" />}
            <StepWords step={step} />
            <CommandList step={step} most={OPEN_COMMANDS} />
          </li>
        ))}
      </ol>
    </details>
  );
}
