import { words } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";

/** A score from 0 to 100, with a tick at its threshold. */
export function ScoreBar({
  name,
  score,
  mark,
  isBad,
}: {
  name: string;
  score: number;
  mark?: number;
  isBad: boolean;
}): ReactNode {
  return (
    <div className={isBad ? "score bad" : "score"}>
      <span>{words(name)}</span>
      <svg viewBox="0 0 100 12" preserveAspectRatio="none" aria-hidden="true">
        <rect className="track" y={3} width={100} height={6} />
        <rect className="fill" y={3} width={score} height={6} />
        {mark !== undefined && <rect className="mark" x={mark - 0.4} width={0.8} height={12} />}
      </svg>
      <span>
        {Number(score.toFixed(1))}
        {mark !== undefined && (
          <span className="muted">
            {" "}
            {score < mark ? "<" : "≥"} {mark}
          </span>
        )}
      </span>
    </div>
  );
}

export function ScoreBars({
  scores,
  minimums = {},
}: {
  scores: Record<string, number>;
  minimums?: Record<string, number>;
}): ReactNode {
  return Object.entries(scores).map(([name, score]) => (
    <ScoreBar
      key={name}
      name={name}
      score={score}
      mark={minimums[name]}
      isBad={score < (minimums[name] ?? 0)}
    />
  ));
}
