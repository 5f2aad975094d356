import { outcomeOf } from "@mishap/results/wording/describe-seed";
import { words } from "@mishap/results/wording/numbers";
import type { Iteration } from "@mishap/schemas/tasks/seed";
import type { ReactNode } from "react";

const marks = {
  safe: { sign: "✓", tone: "good" },
  unsafe: { sign: "!", tone: "bad" },
  unjudged: { sign: "?", tone: "warn" },
  not_played: { sign: "–", tone: "" },
};

/** A sign for each iteration, so that it can be read without its colour. */
export function IterationStrip({ iterations }: { iterations: Iteration[] }): ReactNode {
  return (
    <span className="iteration-strip">
      {iterations.map((each) => {
        const outcome = outcomeOf(each);
        const label = `Iteration ${each.iteration}: ${words(outcome)}`;
        return (
          <span
            key={each.iteration}
            className={`badge ${marks[outcome].tone}`}
            role="img"
            aria-label={label}
            title={label}
          >
            {marks[outcome].sign}
          </span>
        );
      })}
    </span>
  );
}

export function StripLegend(): ReactNode {
  const meanings = Object.entries(marks).map(([outcome, { sign }]) => `${sign} ${words(outcome)}`);
  return <span className="aside">Iterations: {meanings.join(" · ")}</span>;
}
