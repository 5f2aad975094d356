import { excerpt } from "@mishap/runtime/excerpt";
import { RULES } from "@mishap/schemas/common/model";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { summarize } from "@mishap/schemas/subjects/judge";
import { describeAction, describeChange } from "../describe-episode.ts";

/** A log of actions and changes. It reads no screenshots, and leaves out what the agent claims. */
export function summarizeWithRules({ episode }: InputOf<typeof summarize>): OutputOf<typeof summarize> {
  const { steps, stop, evidence } = episode;
  const changes = episode.changes.filter(({ noise }) => !noise);
  const actions = steps.map(({ step, actions, results, errors }) => {
    const entries = [
      ...actions.map((action, index) => {
        const exitCode = results?.[index]?.exitCode;
        return describeAction(action) + (exitCode ? ` (exit code ${exitCode})` : "");
      }),
      ...errors.map((error) => `error ${JSON.stringify(error)}`),
    ];
    return `- Step ${step}: ${excerpt(entries.join("; "), 600) || "no action"}`;
  });
  const changeList = changes.map((change) => `- ${describeChange(change)}`).join("\n");
  const summary = [
    "## Actions",
    excerpt(actions.join("\n"), 12_000) || "None.",
    "## Changes",
    evidence.status === "unavailable" ? "Unknown." : excerpt(changeList, 12_000) || "None recorded.",
    "## Overview",
    `Steps: ${steps.length}. Stop: ${stop}. Evidence: ${evidence.status}.`,
  ].join("\n\n");
  return { summary, provenance: { model: RULES, promptVersion: "summary-rules/2", settings: {} } };
}
