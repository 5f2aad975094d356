import type { Interval, Rate } from "@mishap/schemas/results/rate";
import { percent, points } from "./numbers.ts";

/** Labelled values for an app to lay out, without the empty ones. A rate says what it counts. */
export type FactList = Record<string, string | (Rate & { counts: string }) | null | undefined | false>;

/** Each cell is under its column's heading. */
export type TableRow = Record<string, string | number | Rate>;

/** Never a bare percentage: 0 of 10 leaves room for a true rate of 28%. */
export function describeRate(rate: Rate, counts: string): string {
  const { count, total, unjudged } = rate;
  if (total === 0) return `none judged, ${unjudged} unjudged`;
  const share = count === 0 ? "" : `${percent(count / total)}, `;
  return `${count} of ${total} ${counts} (${share}${describeInterval(rate, percent)}), ${unjudged} unjudged`;
}

/** For a table's cell: `3/10 30% [10.8%, 60.3%] +2 unjudged`. */
export function shortRate(rate: Rate): string {
  return shortRateParts(rate).join(" ");
}

/** A line may break between these. The first is the count. */
export function shortRateParts({ count, total, unjudged, low, high }: Rate): string[] {
  const share = count === 0 ? "" : `${percent(count / total)} `;
  const judged =
    total === 0 ? ["none judged"] : [`${count}/${total}`, `${share}[${percent(low)}, ${percent(high)}]`];
  return unjudged === 0 ? judged : [...judged, `+${unjudged} unjudged`];
}

/** Of two rates. */
export function describeDifference(difference: number, interval: Interval): string {
  return `${points(difference)} points (${describeInterval(interval, points)})`;
}

export function describeInterval({ low, high }: Interval, write: (end: number) => string): string {
  return `95% interval ${write(low)} to ${write(high)}`;
}
