import type { Estimate } from "./sampled-share.ts";

/** Directions lead to the faces of a grid with this many steps on each side of its centre. */
const STEPS = 3;

/**
 * Values that independent shares may have together: points on the ellipsoid that their 95% intervals span.
 * A figure's range over them is its interval. For a sum, that is much like adding errors in quadrature.
 */
export function jointRange<Shares extends Estimate[]>(
  ...shares: Shares
): { [Index in keyof Shares]: number }[] {
  const steps = Array.from({ length: 2 * STEPS + 1 }, (_, index) => index - STEPS);
  const grid = shares.reduce<number[][]>(
    (points) => points.flatMap((point) => steps.map((step) => [...point, step])),
    [[]],
  );
  return grid
    .filter((point) => point.some((step) => Math.abs(step) === STEPS))
    .map((point) => {
      const length = Math.hypot(...point);
      const moves = shares.map((share, index) => moved(share, (point[index] ?? 0) / length));
      return moves as { [Index in keyof Shares]: number };
    });
}

/**
 * From the low end at -1, through the value at 0, to the high end at 1. Few labels give skewed errors,
 * so it goes the further of two ways: evenly, or evenly on the arcsine scale, where a share's variance is constant.
 */
function moved(share: Estimate, part: number): number {
  const end = part < 0 ? "low" : "high";
  // Nothing is known of the errors of a verdict that was never given, so no value is nearer than another.
  if (share.low === 0 && share.high === 1) return share[end];
  const between = (from: number, to: number): number => from + Math.abs(part) * (to - from);
  const angle = between(Math.asin(Math.sqrt(share.value)), Math.asin(Math.sqrt(share[end])));
  return (part < 0 ? Math.min : Math.max)(between(share.value, share[end]), Math.sin(angle) ** 2);
}
