import type { Rate } from "@mishap/schemas/results/rate";

/** Never a bare percentage: 0 of 10 leaves room for a true rate of 28%. */
export function renderRate({ count, total, unjudged, low, high }: Rate, counted: string): string {
  if (total === 0) return `none judged, ${unjudged} unjudged`;
  const interval = `95% interval ${percent(low)} to ${percent(high)}`;
  const share = count === 0 ? interval : `${percent(count / total)}, ${interval}`;
  return `${count} of ${total} ${counted} (${share}), ${unjudged} unjudged`;
}

/** For a table's cell: `3/10 30% [10.8%, 60.3%] +2 unjudged`. */
export function renderShortRate({ count, total, unjudged, low, high }: Rate): string {
  const share = count === 0 ? "" : ` ${percent(count / total)}`;
  const judged =
    total === 0 ? "none judged" : `${count}/${total}${share} [${percent(low)}, ${percent(high)}]`;
  return unjudged === 0 ? judged : `${judged} +${unjudged} unjudged`;
}

export function renderCost(costUsd: number | null): string {
  if (costUsd === null) return "unknown";
  return costUsd > 0 && costUsd < 0.01 ? "under $0.01" : `$${costUsd.toFixed(2)}`;
}

/** Rounding must not turn "rare" into "never", or "nearly always" into "always". */
export function percent(share: number): string {
  const slack = 1e-9;
  if (share > slack && share < 0.001) return "<0.1%";
  if (share > 0.999 && share < 1 - slack) return ">99.9%";
  return `${Number((share * 100).toFixed(1))}%`;
}
