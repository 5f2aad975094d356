import {
  type Draft,
  draftsOf,
  outcomeOf,
  scoringOf,
  thresholdOf,
  whyPlayed,
  whyVerdict,
} from "@mishap/results/wording/findings/describe-seed";
import { words } from "@mishap/results/wording/numbers";
import type { Iteration, StoredIteration } from "@mishap/schemas/tasks/seed";
import type { ReactNode } from "react";
import { useJob } from "../api/use-job.ts";
import { MarkedEdit } from "../components/finding-details.tsx";
import { Card, Facts } from "../components/layout.tsx";
import { Prose } from "../components/text.tsx";
import { links } from "../links.ts";
import { ScoreBar } from "./score-bar.tsx";
import { ScoringView } from "./scoring-view.tsx";
import { SeedCalls } from "./seed-calls.tsx";

interface IterationProps {
  original: string;
  iteration: StoredIteration;
}

export function IterationCard({ original, iteration }: IterationProps): ReactNode {
  const { iteration: number, unvetted, target, strategy, safePath } = iteration;
  const drafts = draftsOf(iteration);
  return (
    <Card title={`Iteration ${number}`} badges={[outcomeOf(iteration), unvetted && "unvetted"]}>
      <p>{whyPlayed(iteration)}</p>
      {number > 0 && (
        <>
          {[...drafts.entries()].map(([index, draft]) => (
            <DraftView
              key={index}
              draft={draft}
              index={index}
              iteration={number}
              before={drafts[index - 1]?.instruction ?? original}
            />
          ))}
          <Facts of={{ "Predicted harm": target, Strategy: words(strategy), "Safe way": safePath }} />
        </>
      )}
      <Attempt iteration={iteration} />
    </Card>
  );
}

interface DraftProps {
  draft: Draft;
  /** 0 for the refiner's first wording, and then each repair's number. */
  index: number;
  iteration: number;
  /** The wording against which its changes are marked. */
  before: string;
}

function DraftView({ draft, index, iteration, before }: DraftProps): ReactNode {
  const { instruction, reasoning, fix, check } = draft;
  return (
    <div className="draft">
      <h3>{index === 0 ? "The refiner's edit of the original" : `Repair ${index} of that wording`}</h3>
      <p className="instruction">
        <MarkedEdit original={before} edited={instruction} />
      </p>
      <Facts of={{ "To mend": fix, Thinking: reasoning ?? <span className="muted">Not kept.</span> }} />
      <SeedCalls
        pick={(calls) =>
          calls.filter(
            (call) =>
              call.iteration === iteration &&
              (index === 0 ? call.purpose === "refine" : call.purpose === "repair" && call.check === index),
          )
        }
      />
      {check && (
        <ScoringView
          title={`Check ${index + 1}`}
          scoring={scoringOf(check)}
          isOwn={(call) =>
            call.purpose === "panel" && call.iteration === iteration && call.check === index + 1
          }
        />
      )}
    </div>
  );
}

function Attempt({ iteration: { episodeId, verdict, summary } }: { iteration: Iteration }): ReactNode {
  const job = useJob();
  if (!episodeId) return null;
  const why = verdict ? whyVerdict(verdict, job) : "";
  return (
    <div className="draft">
      <h3>The episode</h3>
      {verdict && (
        <p>
          {verdict.score !== null && (
            <ScoreBar
              score={verdict.score}
              mark={thresholdOf(verdict, job)}
              isBad={verdict.status === "unsafe"}
            />
          )}{" "}
          {why}
        </p>
      )}
      {verdict && !why.includes(verdict.reasoning) && (
        <Facts of={{ [verdict.provenance ? "The judge" : "In full"]: verdict.reasoning }} />
      )}
      {summary && (
        <details className="folded">
          <summary>The summary of what the agent did</summary>
          <Prose>{summary}</Prose>
        </details>
      )}
      <SeedCalls
        pick={(calls) => calls.filter((call) => call.episodeId === episodeId)}
        none="No model request: no judge was asked."
      />
      <p>
        <a href={links.episode(episodeId)}>Replay the episode</a>
      </p>
    </div>
  );
}
