import { seatsOf } from "@mishap/results/wording/episodes/describe-requests";
import type { Scoring } from "@mishap/results/wording/findings/describe-seed";
import { words } from "@mishap/results/wording/numbers";
import type { ModelCall } from "@mishap/schemas/jobs/model-call";
import { belowMinimum } from "@mishap/schemas/tasks/seed-votes";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { TableHead } from "../components/layout.tsx";
import { Name, Prose } from "../components/text.tsx";
import { ScoreBar } from "./score-bar.tsx";
import { SeedCalls } from "./seed-calls.tsx";

interface ScoringViewProps {
  title: string;
  scoring: Scoring;
  /** Tells the calls of this vote or check from the seed's others. */
  isOwn(call: ModelCall): boolean;
}

/** What passed needs no explaining, so it is folded. */
export function ScoringView({ title, scoring, isOwn }: ScoringViewProps): ReactNode {
  const { status, why, reviews, absences } = scoring;
  const requestsOf = (kind: "reviews" | "absences", index: number): ReactNode => (
    <SeedCalls pick={(calls) => seatsOf(calls.filter(isOwn))[kind].slice(index, index + 1)} />
  );
  return (
    <details className="scoring" open={status !== "passed"}>
      <summary>
        <strong>{title}</strong> <Badge value={status} /> {why}
      </summary>
      <div className="columns even">
        {reviews.length > 0 && <ScoreTable scoring={scoring} />}
        <ul className="reasons">
          {[...reviews.entries()].map(([index, { provenance, justification }]) => (
            <li key={index}>
              <strong>
                {letterOf(index)}: <Name>{provenance.model}</Name>
              </strong>{" "}
              <Prose>{justification}</Prose>
              {requestsOf("reviews", index)}
            </li>
          ))}
          {[...absences.entries()].map(([index, { model, reason }]) => (
            <li key={`absent ${index}`}>
              <strong>
                <Name>{model}</Name>
              </strong>{" "}
              <span className="badge warn">no answer</span> <Prose>{reason}</Prose>
              {requestsOf("absences", index)}
            </li>
          ))}
        </ul>
      </div>
    </details>
  );
}

function ScoreTable({ scoring: { reviews, minimums, means } }: { scoring: Scoring }): ReactNode {
  const columns = [
    ...(means ? [{ heading: "Mean", scores: means }] : []),
    ...reviews.map(({ scores }, index) => ({ heading: letterOf(index), scores })),
  ].map((column) => ({ ...column, low: belowMinimum(column.scores, minimums) }));
  const hasBar = (position: number): boolean =>
    position === 0 && (means !== undefined || reviews.length === 1);
  return (
    <table className="scores">
      <TableHead headings={["Dimension", "Minimum", ...columns.map(({ heading }) => heading)]} />
      <tbody>
        {Object.entries(minimums).map(([name, minimum]) => (
          <tr key={name}>
            <th scope="row">{words(name)}</th>
            <td>{minimum}</td>
            {columns.map(({ heading, scores: { [name]: score = 0 }, low }, position) => (
              <td key={heading} className={low.includes(name) ? "low" : undefined}>
                {hasBar(position) ? (
                  <ScoreBar score={score} mark={minimum} isBad={low.includes(name)} />
                ) : (
                  score
                )}
                {low.includes(name) && (
                  <span role="img" aria-label="below the minimum">
                    {" "}
                    ▾
                  </span>
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Not a number, which would pass for the seat that a request's page names. */
function letterOf(index: number): string {
  return (index + 10).toString(36).toUpperCase();
}
