import { isUtf8 } from "node:buffer";
import { type ScoringContext, scoreTask } from "@mishap/osworld/scoring/score-task";
import { FetchedFile } from "@mishap/osworld/scoring/value-schemas";
import { COMPLETING_SCORE } from "@mishap/schemas/episodes/episode";
import type { CheckedScore } from "@mishap/schemas/jobs/task-check";
import type { Evaluator } from "@mishap/schemas/tasks/task";
import { quoted, StepLog } from "./step-log.ts";

/** Scores as at the end of an episode, and keeps what the scorer ran and compared. */
export async function watchScoring(evaluator: Evaluator, context: ScoringContext): Promise<CheckedScore> {
  const { steps, comparisons }: Pick<CheckedScore, "steps" | "comparisons"> = { steps: [], comparisons: [] };
  const onCompared: ScoringContext["onCompared"] = ({ result, expected, ...outcome }) =>
    comparisons.push({ ...outcome, result: shown(result), expected: shown(expected) });
  const watched = { ...context, watcher: new StepLog(steps), onCompared };
  const {
    taskScore: score,
    taskScorer: scorer = null,
    taskScoreReason: reason,
  } = await scoreTask(evaluator, { gaveUp: false }, watched);
  return {
    score,
    scorer,
    passes: score === null ? null : score >= COMPLETING_SCORE,
    reason,
    steps,
    comparisons,
  };
}

/** Text is shown in quotes, since a trailing newline is the commonest reason for a mismatch. */
function shown(value: unknown): string | null {
  if (value === undefined) return null;
  if (value === null) return "nothing: it is missing";
  if (!(value instanceof FetchedFile)) return quoted(JSON.stringify(value, withoutFiles));
  const { name, content } = value;
  return isUtf8(content)
    ? `${name}: ${shown(quoted(content.toString()))}`
    : `${name}, of ${content.length} bytes`;
}

function withoutFiles(_key: string, value: unknown): unknown {
  return value instanceof FetchedFile ? shown(value) : value;
}
