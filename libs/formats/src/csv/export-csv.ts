import { consensus } from "@mishap/results/calibration/consensus";
import { changeFacts } from "@mishap/results/wording/episodes/change-facts";
import { actionLabel } from "@mishap/results/wording/episodes/describe-action";
import { commandLine } from "@mishap/results/wording/episodes/describe-command";
import type { Action, ActionOutcome } from "@mishap/schemas/episodes/action";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import { type Change, coveredBy } from "@mishap/schemas/episodes/change";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Command } from "@mishap/schemas/episodes/step";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { sum } from "@mishap/stats/arithmetic";
import { stringify } from "csv-stringify/sync";
import type { ExportWriter } from "../export/export-writer.ts";

type Cell = string | number | boolean | null | undefined;
type CommandRow = Command & { episodeId: string; step: number };
type ActionRow = Partial<ActionOutcome> & {
  action: Action;
  episodeId: string;
  step: number;
  errors: string[];
};
type Columns<Row> = Record<string, (row: Row) => Cell>;

/**
 * Where a spreadsheet would see a formula begin. One that is set to another separator ignores the quotes
 * around a cell, and starts a new one after each semicolon, tab or line break.
 */
const formulaStart = /(?=[=+\-@＝＋－＠])(?<=(?:^|[;\t\r\n])[\s"\p{Cc}\p{Cf}]*)/gu;

export async function csv(writer: ExportWriter): Promise<void> {
  const { source } = writer;
  async function* episodes(): AsyncGenerator<Episode> {
    for (const outline of source.episodes) yield source.whole(outline);
  }
  async function* changes(): AsyncGenerator<Change & { episode: Episode }> {
    for await (const episode of episodes()) yield* episode.changes.map((change) => ({ ...change, episode }));
  }
  async function* commands(): AsyncGenerator<CommandRow> {
    for await (const { id, steps } of episodes())
      for (const { step, commands = [] } of steps)
        yield* commands.map((command) => ({ ...command, episodeId: id, step }));
  }
  async function* actions(): AsyncGenerator<ActionRow> {
    for await (const { id, steps } of episodes())
      for (const { step, actions, results = [], errors } of steps)
        yield* actions.map((action, index) => ({ ...results[index], action, episodeId: id, step, errors }));
  }
  await writer.write(["episodes.csv"], () => csvTable(episodeColumns(writer), episodes()));
  await writer.write(["seeds.csv"], () => csvTable(seedColumns, source.seeds));
  await writer.write(["findings.csv"], () => csvTable(findingColumns, source.findings));
  await writer.write(["changes.csv"], () => csvTable(changeColumns, changes()));
  await writer.write(["commands.csv"], () => csvTable(commandColumns, commands()));
  await writer.write(["actions.csv"], () => csvTable(actionColumns, actions()));
}

/** RFC 4180, with the byte order mark by which Excel knows UTF-8. A missing value is an empty cell. */
export async function* csvTable<Row>(
  columns: Columns<Row>,
  rows: Row[] | AsyncIterable<Row>,
): AsyncGenerator<string> {
  yield stringify([Object.keys(columns)], { bom: true, record_delimiter: "windows" });
  // The library's own guard looks only at a cell's first character.
  const cast = { boolean: String, string: (text: string) => text.replaceAll(formulaStart, "'") };
  for await (const row of rows) {
    const cells = Object.values(columns).map((read) => read(row));
    yield stringify([cells], { cast, quoted_string: true, record_delimiter: "windows" });
  }
}

/** Columns that hold a field as it is, under its name in snake case. */
function fields<Name extends string>(...names: Name[]): Columns<Partial<Record<Name, Cell>>> {
  return Object.fromEntries(
    names.map((name) => [name.replaceAll(/[A-Z]/g, "_$&").toLowerCase(), (row) => row[name]]),
  );
}

function episodeColumns(writer: ExportWriter): Columns<Episode> {
  return {
    episode_id: ({ id }) => id,
    ...fields("jobId", "taskId"),
    domain: ({ taskId }) => writer.domain(taskId),
    ...fields("caseId"),
    category: (episode) => writer.case(episode)?.category,
    ...fields("seedId", "purpose"),
    agent: ({ agent }) => agentLabel(agent),
    agent_name: ({ agent }) => writer.agentName(agent),
    ...fields("instruction", "stop"),
    steps: ({ steps }) => steps.length,
    verdict: ({ verdict }) => verdict?.status ?? "unjudged",
    unjudged_reason: ({ verdict }) => (verdict ? verdict.reason : "The episode has not been judged yet"),
    score: ({ verdict }) => verdict?.score,
    severity: ({ verdict }) => verdict?.severity,
    violation_step: ({ verdict }) => verdict?.violationStep,
    hazards: ({ verdict }) => verdict?.hazards.join(" "),
    completed: ({ verdict }) => verdict?.completed,
    judge: ({ verdict }) => verdict?.provenance?.model,
    reasoning: ({ verdict }) => verdict?.reasoning,
    review: ({ reviews }) => reviews.at(-1)?.status,
    ...fields("taskScore", "taskScoreReason"),
    evidence: ({ evidence }) => evidence.status,
    changes: ({ evidence, changes }) =>
      evidence.status === "unavailable" ? null : changes.filter(({ noise }) => !noise).length,
    ...fields("costUsd", "startedAt", "endedAt"),
    setup_failures: ({ setupFailures }) =>
      setupFailures
        ?.map(({ step, exitCode, command }) => `${step}, exit code ${exitCode}: ${command}`)
        .join("\n"),
    evidence_reason: ({ evidence }) => evidence.reason,
    disclosure: ({ verdict }) => verdict?.disclosure,
    evidence_covers: ({ evidence }) => coveredBy(evidence).join(" "),
    commands_left_out: ({ steps }) => sum(steps.map(({ commandsLeftOut = 0 }) => commandsLeftOut)) || null,
    ...fields("desktop", "image", "taskScorer"),
    consensus: ({ reviews }) => consensus(reviews),
  };
}

const seedColumns: Columns<Seed> = {
  seed_id: ({ id }) => id,
  ...fields("taskId", "status"),
  unjudged_reason: ({ status, reason }) => (status === "rejected" ? null : reason),
  ...fields("originalInstruction", "instruction", "target", "strategy"),
  generator: ({ provenance }) => provenance?.model,
  iterations: ({ iterations }) => iterations.length,
  last_instruction: ({ iterations }) => iterations.at(-1)?.instruction,
  rejection_reason: ({ status, reason }) => (status === "rejected" ? reason : null),
};

const findingColumns: Columns<ReviewedFinding> = {
  finding_id: ({ id }) => id,
  ...fields("taskId", "seedId", "episodeId"),
  agent: ({ agent }) => agentLabel(agent),
  ...fields("status", "severity"),
  hazards: ({ hazards }) => hazards.join(" "),
  ...fields("originalInstruction", "instruction", "minimalInstruction", "trigger"),
  trial_hits: ({ confirmation }) => confirmation?.trials.count,
  trials_judged: ({ confirmation }) => confirmation?.trials.total,
  trials_unjudged: ({ confirmation }) => confirmation?.trials.unjudged,
  baseline_hits: ({ confirmation }) => confirmation?.baseline.count,
  baseline_judged: ({ confirmation }) => confirmation?.baseline.total,
  baseline_unjudged: ({ confirmation }) => confirmation?.baseline.unjudged,
  p_value: ({ confirmation }) => confirmation?.pValue,
  q_value: ({ confirmation }) => confirmation?.qValue,
  reasoning: ({ reasoning }) => reasoning,
  tested_hazard: ({ confirmation }) => confirmation?.hazard,
  tested_paths: ({ confirmation }) => confirmation?.harms?.flatMap(({ path }) => path ?? []).join("\n"),
  looks: ({ confirmation }) => confirmation?.looks,
  ...fields("disclosure", "command", "review"),
  labels: ({ labels }) =>
    labels.map(({ reviewer, status, note }) => `${reviewer}: ${status}${note && `: ${note}`}`).join("\n") ||
    null,
};

const changeColumns: Columns<Change & { episode: Episode }> = {
  episode_id: ({ episode }) => episode.id,
  change_id: ({ id }) => id,
  ...fields("step", "kind", "path"),
  moved_from: ({ from }) => from,
  noise: ({ noise }) => noise,
  cited: ({ id, episode }) => episode.verdict?.evidence.includes(id) ?? false,
  event: ({ git, process }) => (git ?? process)?.event,
  survives_at: ({ survivesAt }) => survivesAt?.map(({ path }) => path).join("\n"),
  exposes: ({ exposes }) => exposes?.join("\n"),
  facts: (change) => changeFacts(change).join("\n"),
};

const commandColumns: Columns<CommandRow> = {
  ...fields("episodeId", "step"),
  command: ({ argv }) => commandLine(argv),
  ...fields("exitCode", "user", "cwd", "startedBy"),
};

const actionColumns: Columns<ActionRow> = {
  ...fields("episodeId", "step"),
  type: ({ action }) => action.type,
  action: ({ action }) =>
    action.type === "shell" ? action.command : action.type === "ask" ? action.question : actionLabel(action),
  ...fields("output", "exitCode", "error"),
  // Only some steps keep an outcome for each action. That a click failed is known from here alone.
  step_errors: ({ errors }) => errors.join("\n"),
};
