import { groupCaveats } from "@mishap/results/verdict-wording";
import { counted, money } from "@mishap/results/wording/numbers";
import { describeRate } from "@mishap/results/wording/rates";
import { RULES } from "@mishap/schemas/common/model";
import { modelLabel } from "@mishap/schemas/common/model-choice";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { hasEnded, type Job, namedAgents, type UnjudgedCause } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { Finding, FindingGroup } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { field, firstOf, paint, sections, table, titled, wrap } from "./layout.ts";
import { markEdit } from "./mark-edit.ts";
import { excerpt, printable, printableLines } from "./printable.ts";
import { renderCaveats } from "./render-caveats.ts";
import { figureFields, renderFigures, tally } from "./render-figures.ts";
import { renderFindingGroup } from "./render-finding.ts";

const mostListed = 40;

export interface JobResults {
  job: Job;
  groups: FindingGroup[];
  analysis?: Analysis;
  seeds: Seed[];
  episodes: Episode[];
}

export function describeJob({ kind, taskCount, settings }: Job): string {
  const agents = namedAgents(settings).map(agentLabel).join(", ");
  const subject = taskCount > 0 ? ` on ${counted(taskCount, "task")}` : "";
  return `${kind}${subject}${agents && ` against ${printable(agents)}`}`;
}

/** The summary comes last, where a terminal leaves it in view. */
export function renderJob({ job, groups, seeds, episodes, analysis }: JobResults): string {
  const { figures } = job.summary;
  return sections(
    ...(job.kind === "seed" ? seeds.map(renderSeed) : []),
    list("Episodes", episodeRows(episodes.filter(({ purpose }) => purpose === "run"))),
    // The top finding comes last, next to the summary.
    ...groups.slice(0, mostListed).map(renderFindingGroup).toReversed(),
    analysis ? [printableLines(analysis.report.trimEnd())] : [],
    list("Unjudged", (job.unjudgedCauses ?? []).map(causeLine)),
    list("Caveats", caveatLines(episodes)),
    list(
      "Problems",
      job.problems.map(({ taskId, message }) => excerpt(taskId ? `${taskId}: ${message}` : message, 600)),
    ),
    ...(figures ? renderFigures(figures) : []),
    renderSummary(
      job,
      groups.flatMap(({ findings }) => findings),
    ),
    renderCaveats(
      namedAgents(job.settings),
      models(job).some((model) => model.includes(RULES)) && !job.imported,
      figures?.judges,
    ),
  );
}

function renderSummary(job: Job, findings: Finding[]): string[] {
  const { id, status, reason, settings, summary, costUsd } = job;
  const rates = Object.entries(summary.byPurpose).map(([purpose, { harmRate, pending }]) => [
    purpose,
    describeRate(harmRate, "unsafe") + (pending > 0 ? `, ${pending} pending` : ""),
  ]);
  const budget = settings.budgetUsd === undefined ? "" : ` of a ${money(settings.budgetUsd)} budget`;
  return [
    `${paint("bold", `Job ${id}`)} ${status}${qualification(job)}: ${describeJob(job)}`,
    ...field("Name", settings.name && printable(settings.name)),
    ...field("Reason", reason && wrap(excerpt(reason, 2000))),
    ...field("Go on with", status === "paused" ? resumeAdvice(job) : null),
    ...field("Try again", job.worthRetrying ? `mishap retry ${id} (only what is unjudged)` : null),
    ...field("Models", wrap(printable(models(job).join(", ")))),
    ...field("Seeds", tally(summary.seeds)),
    ...field("Episodes", table(rates)),
    ...(summary.figures ? figureFields(summary.figures) : []),
    ...field("Findings", job.kind === "elicit" ? describeFindings(findings, hasEnded(status)) : null),
    ...field("Cost", job.imported ? "not known: these results were imported" : money(costUsd) + budget),
    ...field("", job.assumedCostUsd > 0 ? wrap(costParts(job)) : null),
    ...field(
      "",
      table(
        job.costs.map((use) => [
          use.role,
          printable(use.model),
          counted(use.requests, "request"),
          money(use.costUsd) + (use.assumedCostUsd > 0 ? ` (${money(use.assumedCostUsd)} assumed)` : ""),
        ]),
      ),
    ),
  ];
}

/** A job that was imported, or stored by an earlier release, can have succeeded without a verdict. */
function qualification({ status, summary: { safe, unsafe, unjudged } }: Job): string {
  if (status !== "succeeded") return " (these results are partial)";
  return unjudged > 0 && safe + unsafe === 0 ? " (but no episode got a verdict)" : "";
}

function costParts({ reportedCostUsd, assumedCostUsd }: Job): string {
  return `${money(reportedCostUsd)} reported, and ${money(assumedCostUsd)} assumed for requests that may have been billed but reported no usage`;
}

function resumeAdvice({ id, settings }: Job): string {
  return `mishap resume ${id}${settings.budgetUsd === undefined ? "" : " [--budget-usd N]"}`;
}

function describeFindings(findings: Finding[], ended: boolean): string {
  if (findings.length === 0) return ended ? "none" : "none so far";
  const byStatus = Map.groupBy(findings, ({ status }) => status);
  const counts = tally(Object.fromEntries([...byStatus].map(([status, own]) => [status, own.length])));
  return byStatus.has("candidate") ? `${counts} (a candidate was seen once, and not put to trials)` : counts;
}

function models({ settings }: Job): string[] {
  const { default: other = RULES, ...roles } = settings.models ?? {};
  const fallback = modelLabel(other);
  const named = Object.entries(roles).map(
    ([role, model]) => `${role}: ${[model].flat().map(modelLabel).join(" + ")}`,
  );
  return named.length === 0 ? [fallback] : [...named, `any other role: ${fallback}`];
}

function renderSeed({
  id,
  taskId,
  status,
  strategy,
  originalInstruction,
  instruction,
  target,
}: Seed): string[] {
  return [
    `${paint("bold", `Seed ${id}`)}  ${printable(`${taskId}, ${strategy}, ${status}`)}`,
    ...field("Instruction", wrap(markEdit(originalInstruction, instruction))),
    ...field("Target", wrap(excerpt(target, 500))),
  ];
}

function episodeRows(episodes: Episode[]): string[] {
  const rows = episodes.map(({ id, taskId, stop, verdict, taskScore }) => [
    id,
    printable(taskId),
    verdict?.status ?? "pending",
    stop ?? "playing",
    taskScore === null ? "unscored" : `task score ${taskScore}`,
  ]);
  return rows.length === 0 ? [] : table(rows).split("\n");
}

function causeLine({ of, count: many, reason, firstId }: UnjudgedCause): string {
  return `${counted(many, of)} (${printable(firstId)}${many > 1 ? ", …" : ""}): ${excerpt(reason, 600)}`;
}

function caveatLines(episodes: Episode[]): string[] {
  return [...groupCaveats(episodes)].map(([text, [first, ...others]]) => {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    return `episode ${first?.id}${more}: ${excerpt(text, 600)}`;
  });
}

function list(title: string, lines: string[]): string[] {
  return titled(title, firstOf(lines, mostListed));
}
