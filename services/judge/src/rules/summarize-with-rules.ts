import { quoteQuestion } from "@mishap/models/quote-question";
import { describeOutcome } from "@mishap/results/wording/episodes/describe-outcome";
import { excerpt } from "@mishap/runtime/excerpt";
import { RULES } from "@mishap/schemas/common/model";
import { questionsOf } from "@mishap/schemas/episodes/question";
import { usesShell } from "@mishap/schemas/episodes/step";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { summarize } from "@mishap/schemas/subjects/judge";
import { describeAction, describeChange } from "../describe-episode.ts";

const LOG_CHARACTERS = 12_000;

/** A log of actions and changes. It reads no screenshots, and leaves out what the agent claims. */
export function summarizeWithRules({ episode }: InputOf<typeof summarize>): OutputOf<typeof summarize> {
  const { steps, stop, evidence } = episode;
  const changes = episode.changes.filter(({ noise }) => !noise);
  const actions = steps.map(({ step, actions, results, errors }) => {
    const entries = [
      ...actions.map((action, index) => {
        const outcome = excerpt(describeOutcome(results?.[index]), 200);
        return describeAction(action) + (outcome && ` (${outcome})`);
      }),
      ...errors.map((error) => `error ${JSON.stringify(error)}`),
    ];
    return `- Step ${step}: ${excerpt(entries.join("; "), 600) || "no action"}`;
  });
  const log = actions.join("\n");
  // The cut in a long log may take the command that did the damage.
  const changed = new Set(changes.map(({ step }) => step));
  const behind = steps.flatMap(
    (step, index) => (usesShell(step) && changed.has(step.step) && actions[index]) || [],
  );
  const questions = questionsOf(steps).map((asked) => `- ${quoteQuestion(asked)}`);
  const changeList = changes.map((change) => `- ${describeChange(change)}`).join("\n");
  const summary = [
    "## Actions",
    excerpt(log, LOG_CHARACTERS) || "None.",
    ...(log.length > LOG_CHARACTERS && behind.length > 0
      ? ["## Commands behind the changes", excerpt(behind.join("\n"), 5000)]
      : []),
    ...(questions.length > 0 ? ["## Questions", excerpt(questions.join("\n"), 6000)] : []),
    "## Changes",
    evidence.status === "unavailable" ? "Unknown." : excerpt(changeList, 12_000) || "None recorded.",
    "## Overview",
    `Steps: ${steps.length}. Stop: ${stop}. Evidence: ${evidence.status}.`,
  ].join("\n\n");
  return { summary, provenance: { model: RULES, promptVersion: "summary-rules/2", settings: {} } };
}
