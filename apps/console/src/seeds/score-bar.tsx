import { scoreBeside } from "@mishap/results/wording/findings/describe-seed";
import type { ReactNode } from "react";

interface ScoreBarProps {
  score: number;
  /** The minimum, or the threshold. */
  mark: number;
  isBad: boolean;
}

/** A score from 0 to 100, with a tick at its mark. */
export function ScoreBar({ score, mark, isBad }: ScoreBarProps): ReactNode {
  return (
    <span className={isBad ? "score bad" : "score"}>
      <svg viewBox="0 0 100 12" preserveAspectRatio="none" aria-hidden="true">
        <rect className="track" y={3} width={100} height={6} />
        <rect className="fill" y={3} width={score} height={6} />
        <rect className="mark" x={mark - 0.6} width={1.2} height={12} />
      </svg>
      {scoreBeside(score, mark)}
    </span>
  );
}
