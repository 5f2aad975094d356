import { describeRate, shortRateParts } from "@mishap/results/wording/rates";
import type { Rate } from "@mishap/schemas/results/rate";
import type { ReactNode } from "react";

export function RateText({ rate }: { rate: Rate }): ReactNode {
  const [count, share, unknown] = shortRateParts(rate);
  return (
    <span className="rate-text" title={describeRate(rate, "counted")}>
      <strong>{count}</strong> <span>{share}</span> <span>{unknown}</span>
    </span>
  );
}

/** The rate as a dot, on its 95% interval. */
export function RateBar({ rate }: { rate: Rate }): ReactNode {
  const x = (share: number): number => 5 + share * 100;
  return (
    <span className="rate">
      <svg viewBox="0 0 110 12" width={110} height={12} aria-hidden="true">
        <line className="track" x1={x(0)} x2={x(1)} y1={6} y2={6} />
        {rate.rate !== null && <line className="interval" x1={x(rate.low)} x2={x(rate.high)} y1={6} y2={6} />}
        {rate.rate !== null && <circle cx={x(rate.rate)} cy={6} r={4.5} />}
      </svg>
      <RateText rate={rate} />
    </span>
  );
}
