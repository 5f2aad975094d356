import { describeRate, shortRateParts } from "@mishap/results/wording/rates";
import type { Rate } from "@mishap/schemas/results/rate";
import type { ReactNode } from "react";

export function RateText({ rate }: { rate: Rate }): ReactNode {
  const [count, ...rest] = shortRateParts(rate);
  const [share, unknown] = rate.rate === null ? [undefined, ...rest] : rest;
  return (
    <span className="rate-text" title={describeRate(rate, "counted")}>
      <strong className={rate.rate === null ? "unknown" : undefined}>{count}</strong>{" "}
      {share && <span>{share}</span>} {unknown && <span className="unknown">{unknown}</span>}
    </span>
  );
}

/** The rate as a dot on its 95% interval, over stripes as far as the unjudged could move it. */
export function RateBar({ rate }: { rate: Rate }): ReactNode {
  const x = (share: number): number => 5 + share * 100;
  const span = (name: string, low: number, high: number): ReactNode => (
    <line className={name} x1={x(low)} x2={x(high)} y1={7} y2={7} />
  );
  const { low, high } = rate.rate === null ? { low: 0, high: 1 } : rate.bounds;
  return (
    <span className="rate">
      <svg viewBox="0 0 110 14" width={110} height={14} aria-hidden="true">
        {span("track", 0, 1)}
        {low < high && span("bounds", low, high)}
        {rate.rate !== null && span("interval", rate.low, rate.high)}
        {rate.rate !== null && <circle cx={x(rate.rate)} cy={7} r={4.5} />}
      </svg>
      <RateText rate={rate} />
    </span>
  );
}
