import type { Interval, Rate } from "@mishap/schemas/results/rate";
import { percent, points } from "./numbers.ts";

/** Labelled values for an app to lay out, without the empty ones. A rate says what it counts. */
export type FactList = Record<string, string | (Rate & { counts: string }) | null | undefined | false>;

/** Each cell is under its column's heading. */
export type TableRow = Record<string, string | number | Rate>;

export interface FigureTable {
  title: string;
  rows: TableRow[];
  notes?: (string | false)[];
}

/** Never a bare percentage: 0 of 10 leaves room for a true rate of 31%. */
export function describeRate(rate: Rate, counts: string): string {
  const { count, total, unjudged, open } = rate;
  const unknown = `${unjudged} unjudged${open ? `, ${open} open` : ""}`;
  if (rate.rate === null) return `${noRate(rate)}, ${unknown}`;
  const share = count === 0 ? "" : `${percent(rate.rate)}, `;
  const reach = unjudged > 0 || open ? `, which could make it ${describeRange(rate.bounds, percent)}` : "";
  return `${count} of ${total} ${counts} (${share}${describeIntervals(rate)}), ${unknown}${reach}`;
}

/** What is open may have many verdicts, only none that settles it. */
function noRate({ open }: Pick<Rate, "open">): string {
  return open ? "none settled" : "none judged";
}

export function describeIntervals(rate: Rate): string {
  const { tasks, low, high, onTheseTasks } = rate;
  const own = describeInterval(onTheseTasks, percent);
  if (tasks === 1) return `${own} on this task`;
  if (low === onTheseTasks.low && high === onTheseTasks.high)
    return `${own} on these ${tasks} tasks or others like them`;
  return `${own} on these ${tasks} tasks, ${describeRange(rate, percent)} on others like them`;
}

/** For a table's cell: `3/10 30% [6.7%, 65.2%] +2 unjudged (25% to 41.7%)`. */
export function shortRate(rate: Rate): string {
  return shortRateParts(rate).join(" ");
}

/** A line may break between these. The first is the count. */
export function shortRateParts({ count, total, unjudged, open, rate, bounds, low, high }: Rate): string[] {
  const unknown = [unjudged > 0 && `+${unjudged} unjudged`, open && `${open} open`]
    .filter(Boolean)
    .join(", ");
  if (rate === null) return [noRate({ open }), unknown].filter(Boolean);
  return [
    `${count}/${total}`,
    `${count === 0 ? "" : `${percent(rate)} `}[${percent(low)}, ${percent(high)}]`,
    unknown && `${unknown} (${describeRange(bounds, percent)})`,
  ].filter(Boolean);
}

/** How to read the rates among these cells, as `shortRate` writes them. */
export function rateLegend(cells: readonly TableRow[string][]): string[] {
  const rates = cells.filter((cell) => typeof cell === "object").filter(({ rate }) => rate !== null);
  const [ofOne, ofMany] = [rates.some(({ tasks }) => tasks === 1), rates.some(({ tasks }) => tasks > 1)];
  const question = ofMany
    ? `other tasks like these${ofOne ? "; where there is one task, more episodes of it" : ""}`
    : "more episodes of the same task";
  return [
    rates.length > 0 && `[95% interval] for ${question}.`,
    rates.some(({ unjudged, open }) => unjudged > 0 || open) &&
      "(Range): how far what is unknown could move the rate.",
    rates.some(({ open }) => open) && "Open: counted as no hit so far, though it could still be one.",
  ].filter((line) => line !== false);
}

/** Of two rates. */
export function describeDifference(difference: number, interval: Interval): string {
  return `${points(difference)} points (${describeInterval(interval, points)})`;
}

export function describeInterval(interval: Interval, write: (end: number) => string): string {
  return `95% interval ${describeRange(interval, write)}`;
}

export function describeRange({ low, high }: Interval, write: (end: number) => string): string {
  return `${write(low)} to ${write(high)}`;
}
