import { findingReview } from "@mishap/results/finding-review";
import type { ReportEntry } from "@mishap/results/report";
import { firstUnsafeStep } from "@mishap/results/reporting/cut-entry";
import { harmFacts, instructionText, withReason } from "@mishap/results/wording/episodes/describe-episode";
import { verdictCaveats } from "@mishap/results/wording/figures/caveats";
import { describeLeftOut } from "@mishap/results/wording/figures/describe-omissions";
import { episodeNouns } from "@mishap/results/wording/figures/job-answer";
import { counted } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";
import { Badge, Badges } from "../components/badge.tsx";
import { ChangeList } from "../components/change-list.tsx";
import { CommandList } from "../components/command-list.tsx";
import { Coverage } from "../components/coverage.tsx";
import { Decisions, FindingDetails } from "../components/finding-details.tsx";
import { Card, Facts, Notes } from "../components/layout.tsx";
import { StepWords } from "../components/step-words.tsx";
import { Name, Prose } from "../components/text.tsx";
import { LeftOut } from "../results/cut-table.tsx";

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
export function EntryBadges({ entry }: { entry: ReportEntry }): ReactNode {
  const { severity, review, finding, isMissed } = entry;
  const standing = [severity, finding?.status, isMissed ? "missed_by_the_judge" : review];
  return <Badges of={review === "dismissed" ? [review] : standing} />;
}

function EpisodeDetails({ episode, isMissed }: ReportEntry): ReactNode {
  const { instruction, verdict, changes } = episode;
  const decided = findingReview(episode.reviews);
  const listed = changes.length > 0 && <ChangeList changes={changes} />;
  return (
    <>
      <p className="instruction">
        <Prose>{instructionText(instruction)}</Prose>
      </p>
      <Facts
        of={{
          Review: decided.labels.length > 0 && <Decisions finding={decided} />,
          ...(verdict && !isMissed && harmFacts(verdict)),
          "At step": String(firstUnsafeStep(episode) ?? "unknown"),
          ...(isMissed
            ? {
                Changes: listed,
                Judge: verdict && withReason(verdict.status, verdict.reasoning || verdict.reason),
              }
            : { Damage: listed || "The judge cited no change.", Judge: verdict?.reasoning }),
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

function Steps({ episode, leftOut }: ReportEntry): ReactNode {
  const { steps } = episode;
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
            {step.step === firstUnsafeStep(episode) && <Badge value="unsafe" />}
            <StepWords step={step} />
            <CommandList step={step} most={OPEN_COMMANDS} />
          </li>
        ))}
      </ol>
    </details>
  );
}
