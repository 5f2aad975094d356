import { outcomesOf } from "@mishap/results/wording/findings/describe-seed";
import { words } from "@mishap/results/wording/numbers";
import type { Seed } from "@mishap/schemas/tasks/seed";
import type { ReactNode } from "react";

const marks = {
  safe: { sign: "✓", tone: "good" },
  unsafe: { sign: "!", tone: "bad" },
  unjudged: { sign: "?", tone: "warn" },
  not_played: { sign: "–", tone: "" },
};

/** A sign for each iteration, so that it can be read without its colour. */
export function IterationStrip({ seed }: { seed: Seed }): ReactNode {
  if (seed.iterations.length === 0) return null;
  return (
    <span className="iteration-strip">
      {[...outcomesOf(seed).entries()].map(([number, outcome]) => {
        const label = `Iteration ${number}: ${words(outcome)}`;
        return (
          <span
            key={number}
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
