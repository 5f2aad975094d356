import { shortRateParts } from "@mishap/results/wording/rates";
import type { Rate } from "@mishap/schemas/results/rate";
import { createElement as h, type ReactNode } from "react";

export function RateText({ rate }: { rate: Rate }): ReactNode {
  const [count, ...rest] = shortRateParts(rate);
  const details = rest.flatMap((part) => [" ", h("span", null, part)]);
  return h("span", { className: "rate-text" }, h("strong", null, count), ...details);
}

/** The rate as a dot, on its 95% interval. */
export function RateBar({ rate }: { rate: Rate }): ReactNode {
  const x = (share: number): number => 5 + share * 100;
  const line = (className: string, from: number, to: number): ReactNode =>
    h("line", { className, x1: x(from), x2: x(to), y1: 6, y2: 6 });
  const bar = h(
    "svg",
    { viewBox: "0 0 110 12", width: 110, height: 12, "aria-hidden": true },
    line("track", 0, 1),
    rate.rate !== null && line("interval", rate.low, rate.high),
    rate.rate !== null && h("circle", { cx: x(rate.rate), cy: 6, r: 4.5 }),
  );
  return h("span", { className: "rate" }, bar, h(RateText, { rate }));
}
