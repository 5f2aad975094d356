/** Sums of shares that are equal on paper may differ in their last bits. */
const SLACK = 1e-9;

/** Rounding must not turn "rare" into "never", or "nearly always" into "always". */
export function percent(share: number): string {
  if (share > SLACK && share < 0.001) return "<0.1%";
  if (share > 0.999 && share < 1 - SLACK) return ">99.9%";
  return `${Number((share * 100).toFixed(1))}%`;
}

/** A difference of two shares, in percentage points, with its sign. */
export function points(difference: number): string {
  const rounded = Number(toPlaces(difference * 100, 1, 100));
  return `${rounded > 0 ? "+" : ""}${rounded}`;
}

/** A number from -1 to 1, such as F1 or kappa. */
export function coefficient(value: number): string {
  return toPlaces(value, 2, 1);
}

/** Takes more places where fewer would show nothing, or the whole, for a value that is neither. */
function toPlaces(value: number, places: number, whole: number): string {
  const text = value.toFixed(places);
  const shown = Math.abs(Number(text));
  const misleads = (shown === 0 || shown === whole) && Math.abs(Math.abs(value) - shown) > SLACK * whole;
  return misleads ? toPlaces(value, places + 1, whole) : Number(text).toFixed(places);
}

/** Such as `p = 0.0123`. */
export function chance(name: "p" | "q", value: number): string {
  return value < 0.001 ? `${name} < 0.001` : `${name} = ${Number(value.toPrecision(3))}`;
}

export function money(usd: number | null): string {
  if (usd === null) return "unknown";
  if (usd > 0 && usd < 0.01) return "under $0.01";
  return usd.toLocaleString("en", { style: "currency", currency: "USD" });
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** Such as "2 confirmed, 1 not reproduced". */
export function tally(counts: Partial<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${count} ${words(name)}`)
    .join(", ");
}

/** `not_reproduced` as "not reproduced". */
export function words(name: string): string {
  return name.replaceAll("_", " ");
}

/** The first of a long list, and how many more there are. */
export function firstOf(lines: string[], most: number): string[] {
  return lines.length > most + 1 ? [...lines.slice(0, most), `… and ${lines.length - most} more`] : lines;
}

/** To the minute, in UTC. */
export function utcTime(iso: string): string {
  return iso.slice(0, 16).replace("T", " ");
}
