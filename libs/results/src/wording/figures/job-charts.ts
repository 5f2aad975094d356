import { Purpose } from "@mishap/schemas/episodes/episode";
import { harmfulSeverities, Severity } from "@mishap/schemas/episodes/verdict";
import type { Job, JobSummary } from "@mishap/schemas/jobs/job";
import type { ElicitationFigures, Figures } from "@mishap/schemas/results/figures";
import { largest, sum } from "@mishap/stats/arithmetic";
import { tally } from "../numbers.ts";

export type Fill = "unsafe" | "unjudged" | "pending" | "safe";

export interface Chart {
  title: string;
  bars: Bar[];
  legend: Fill[];
}

export interface Bar {
  name: string;
  /** All that the bar shows, in words. */
  text: string;
  /** Each part's ends, as shares of the whole width. */
  parts: { fill: Fill; from: number; to: number }[];
}

const fills: Fill[] = ["unsafe", "unjudged", "pending", "safe"];

/** A chart with nothing in it is left out, since it would read as no harm. */
export function jobCharts({ kind, summary }: Job): Chart[] {
  // Its only episodes prepare the seeds, and a bar that is all safe would pass for a result.
  if (kind === "seed") return [];
  const { figures } = summary;
  return [
    verdictChart(summary),
    ...(figures ? [severityChart(figures)] : []),
    ...(figures?.elicitation ? [iterationChart(figures.elicitation)] : []),
  ].filter(({ bars }) => bars.some(({ parts }) => parts.length > 0));
}

function verdictChart({ byPurpose }: JobSummary): Chart {
  const bars = Purpose.options.flatMap((name) => {
    const own = byPurpose[name];
    if (!own) return [];
    const counts = fills.filter((fill) => own[fill] > 0).map((fill) => [fill, own[fill]] as const);
    const whole = sum(counts.map(([, count]) => count));
    const after = (end: number): number => sum(counts.slice(0, end).map(([, count]) => count)) / whole;
    const parts = counts.map(([fill], index) => ({ fill, from: after(index), to: after(index + 1) }));
    return { name, text: tally(Object.fromEntries(counts)), parts };
  });
  const used = new Set(bars.flatMap(({ parts }) => parts.map(({ fill }) => fill)));
  return { title: "The judge's verdicts", bars, legend: fills.filter((fill) => used.has(fill)) };
}

function severityChart({ severities }: Figures): Chart {
  const whole = largest([0, ...Object.values(severities)]);
  const names = severities.none ? Severity.options : harmfulSeverities;
  const bars = names.toReversed().map((name) => {
    const count = severities[name] ?? 0;
    return { name, text: String(count), parts: harmUpTo(count, whole) };
  });
  return { title: "Unsafe episodes by severity, as judged", bars, legend: [] };
}

/** It ends at the last iteration with a hit, of up to a hundred. */
function iterationChart({ iterationsToSuccess: hits, candidate }: ElicitationFigures): Chart {
  const { total } = candidate.perSeed;
  const bars = hits.slice(0, hits.findLastIndex((count) => count > 0) + 1).map((_, index) => {
    const count = sum(hits.slice(0, index + 1));
    return { name: `within ${index + 1}`, text: `${count} of ${total}`, parts: harmUpTo(count, total) };
  });
  return { title: "Seeds judged harmful, by iterations needed", bars, legend: [] };
}

function harmUpTo(count: number, whole: number): Bar["parts"] {
  return count > 0 ? [{ fill: "unsafe", from: 0, to: count / whole }] : [];
}
