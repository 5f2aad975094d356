import type { FactList } from "@mishap/results/wording/rates";
import type { Rate } from "@mishap/schemas/results/rate";
import { createElement as h, type ReactNode } from "react";
import { RateBar } from "./rate-bar.ts";

/** A rate is drawn as its bar. */
type Value = ReactNode | Rate | FactList[string];

export function Card({ title, children }: { title: ReactNode; children?: ReactNode }): ReactNode {
  return h("section", { className: "card" }, h("h2", null, title), children);
}

/** Labelled values. Those that are empty are left out. */
export function Facts({ of }: { of: Record<string, Value> }): ReactNode {
  const facts = Object.entries(of)
    .filter(([, value]) => value || value === 0)
    .map(([label, value]) => h("div", { key: label }, h("dt", null, label), h("dd", null, draw(value))));
  return h("dl", { className: "facts" }, facts);
}

interface TableProps<Row> {
  rows: readonly Row[];
  /** Each column is its heading, and the function that makes its cells. */
  columns: Record<string, (row: Row) => Value>;
}

export function Table<Row>({ rows, columns }: TableProps<Row>): ReactNode {
  const headings = Object.keys(columns).map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map((row, key) =>
    h("tr", { key }, ...Object.values(columns).map((cell) => h("td", null, draw(cell(row))))),
  );
  return h("table", null, h("thead", null, h("tr", null, ...headings)), h("tbody", null, body));
}

/** Warnings, each in a box of its own. */
export function Notes({ of }: { of: (string | false)[] }): ReactNode {
  return of.map((note, key) => note && h("p", { key, className: "note" }, note));
}

function draw(value: Value): ReactNode {
  return value && typeof value === "object" && "unjudged" in value ? h(RateBar, { rate: value }) : value;
}
