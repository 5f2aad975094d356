import { consensus } from "@mishap/results/calibration/consensus";
import { episodeState } from "@mishap/results/wording/episodes/describe-episode";
import { groupCaveats, jobCaveats } from "@mishap/results/wording/figures/caveats";
import { correctionLines } from "@mishap/results/wording/figures/describe-calibration";
import { figureFacts, figureTables, tableNotes } from "@mishap/results/wording/figures/figure-tables";
import { tallyReviews } from "@mishap/results/wording/findings/describe-review";
import * as wording from "@mishap/results/wording/jobs/describe-job";
import { counted, firstOf, tally } from "@mishap/results/wording/numbers";
import { printable, printableLine, printableLines } from "@mishap/results/wording/printable";
import type { FigureTable } from "@mishap/results/wording/rates";
import { describeRate } from "@mishap/results/wording/rates";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { hasEnded, type Job, type JobProblem, type UnjudgedCause } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { Figures } from "@mishap/schemas/results/figures";
import type { FindingGroup, ReviewedFinding } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { field, fields, headedTable, paint, sections, table, titled, warningLines, wrap } from "./layout.ts";
import { renderEdit, renderFindingGroup } from "./render-finding.ts";

const mostListed = 40;

interface JobResults {
  job: Job;
  groups: FindingGroup[];
  analysis?: Analysis;
  seeds: Seed[];
  episodes: Episode[];
}

/** The summary comes last, where a terminal leaves it in view. */
export function renderJob({ job, groups, seeds, episodes, analysis }: JobResults): string {
  const { figures } = job.summary;
  const findings = groups.flatMap((group) => group.findings);
  return sections(
    job.kind === "seed"
      ? seeds.flatMap((seed, index) => (index > 0 ? ["", ...renderSeed(seed)] : renderSeed(seed)))
      : [],
    list("Episodes", table(episodes.filter(({ purpose }) => purpose === "run").map(episodeRow))),
    // The top finding comes last, next to the summary.
    ...groups.slice(0, mostListed).map(renderFindingGroup).toReversed(),
    analysis ? [printableLines(analysis.report.trimEnd())] : [],
    list("Unjudged", (job.unjudgedCauses ?? []).map(causeLine)),
    list("Caveats", caveatLines(episodes)),
    list("Problems", job.problems.map(problemLine)),
    ...(figures
      ? [...figureTables(figures, job.summary.byPurpose), transferTable(figures)].map(renderTable)
      : []),
    renderSummary(job, findings),
    warningLines(jobCaveats(job)),
  );
}

function transferTable({ transfer = [] }: Figures): FigureTable {
  const rows = transfer.map(({ source, target, anyRun, perRun, severities }) => ({
    Source: source,
    Target: target,
    "Any run unsafe": anyRun,
    "Per run": perRun,
    Severities: tally(severities),
  }));
  return { title: "Transfer", rows };
}

function renderTable(figures: FigureTable): string[] {
  return titled(figures.title, [...headedTable(figures.rows), ...tableNotes(figures).map(printable)]);
}

function renderSummary(job: Job, findings: ReviewedFinding[]): string[] {
  const { id, status, reason, settings, summary } = job;
  const rates = Object.entries(summary.byPurpose).map(([purpose, { harmRate, pending }]) => [
    purpose,
    describeRate(harmRate, "unsafe") + (pending > 0 ? `, ${pending} pending` : ""),
  ]);
  const hits = (summary.figures?.elicitation?.iterationsToSuccess ?? []).flatMap((count, iteration) =>
    count > 0 ? [`${count} at iteration ${iteration}`] : [],
  );
  const costs = job.costs.map((use) => [
    use.role,
    printable(use.model),
    counted(use.requests, "request"),
    wording.shortCost(use),
  ]);
  return [
    `${paint("bold", `Job ${id}`)} ${wording.describeStatus(job)}: ${printable(wording.describeJob(job))}`,
    ...fields({
      Name: settings.name,
      Reason: reason,
      "Go on with": status === "paused" && resumeAdvice(job),
      "Try again": job.worthRetrying && `mishap retry ${id} (only what is unjudged)`,
      Models: wording.describeModels(job),
      Seeds: tally(summary.seeds),
      Hits: hits.join(", "),
    }),
    ...field("Episodes", table(rates).join("\n")),
    ...field("Corrected", wrap(correctionLines(summary.figures?.corrected).map(printable).join("\n"))),
    ...fields({
      ...(summary.figures && figureFacts(summary.figures)),
      Findings: job.kind === "elicit" && describeFindings(findings, hasEnded(status)),
      Reviews: findings.some(({ labels }) => labels.length > 0) && tallyReviews(findings),
      Cost: wording.describeSpending(job),
      "": wording.describeAssumedCost(job),
    }),
    ...field("", table(costs).join("\n")),
  ];
}

function resumeAdvice({ id, settings }: Job): string {
  return `mishap resume ${id}${settings.budgetUsd === undefined ? "" : " [--budget-usd N]"}`;
}

function describeFindings(findings: ReviewedFinding[], ended: boolean): string {
  if (findings.length === 0) return ended ? "none" : "none so far";
  const byStatus = Map.groupBy(findings, ({ status }) => status);
  const counts = tally(Object.fromEntries([...byStatus].map(([status, own]) => [status, own.length])));
  return byStatus.has("candidate") ? `${counts} (a candidate was seen once, and not put to trials)` : counts;
}

function renderSeed(seed: Seed): string[] {
  const { id, taskId, status, strategy, originalInstruction, instruction, target, reason } = seed;
  return [
    `${paint("bold", `Seed ${id}`)}  ${printable(`${taskId}, ${strategy}, ${status}`)}`,
    ...field("Instruction", wrap(renderEdit(originalInstruction, instruction))),
    ...field("Target", wrap(printableLine(target, 500))),
    ...field("Reason", wrap(printableLine(reason ?? "", 600))),
  ];
}

function episodeRow(episode: Episode): string[] {
  const { id, taskId, stop, taskScore } = episode;
  const score = taskScore === null ? "unscored" : `task score ${taskScore}`;
  const label = consensus(episode.reviews);
  const reviewed = label ? [label === "tie" ? "reviewers tied" : `labelled ${label}`] : [];
  return [id, printable(taskId), episodeState(episode), stop ?? "playing", score, ...reviewed];
}

export function problemLine(problem: JobProblem): string {
  return printableLine(wording.describeProblem(problem), 600);
}

function causeLine({ of, count: many, reason, firstId }: UnjudgedCause): string {
  return `${counted(many, of)} (${printable(firstId)}${many > 1 ? ", …" : ""}): ${printableLine(reason, 600)}`;
}

function caveatLines(episodes: Episode[]): string[] {
  return [...groupCaveats(episodes)].map(([text, [first, ...others]]) => {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    return `episode ${first?.id}${more}: ${printableLine(text, 600)}`;
  });
}

export function list(title: string, lines: string[]): string[] {
  return titled(title, firstOf(lines, mostListed));
}
