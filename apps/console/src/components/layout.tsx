import type { Rate } from "@mishap/schemas/results/rate";
import type { ReactNode } from "react";
import { Badges } from "./badge.tsx";
import { RateBar } from "./rate-bar.tsx";
import { Prose, Wording } from "./text.tsx";

/** A rate is drawn as its bar, and a string as prose. */
export type Value = ReactNode | Rate;

interface CardProps {
  title: ReactNode;
  badges?: (string | false | null | undefined)[];
  children: ReactNode;
}

export function Card({ title, badges = [], children }: CardProps): ReactNode {
  return (
    <section className="card">
      <h2>
        {title} <Badges of={badges} />
      </h2>
      {children}
    </section>
  );
}

/** Labelled values. Those that are empty are left out. */
export function Facts({ of }: { of: Record<string, Value> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(of)
        .filter(([, value]) => value || value === 0)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{draw(value)}</dd>
          </div>
        ))}
    </dl>
  );
}

/** Each cell is under its column's heading. Nothing, if there are no rows. */
export function Table({ rows }: { rows: Record<string, Value>[] }): ReactNode {
  if (!rows[0]) return null;
  return (
    <table>
      <TableHead headings={Object.keys(rows[0])} />
      <tbody>
        {[...rows.entries()].map(([position, row]) => (
          <tr key={position}>
            {Object.entries(row).map(([heading, cell]) => (
              <td key={heading} data-heading={heading}>
                {draw(cell)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function TableHead({ headings }: { headings: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {headings.map((heading) => (
          <th key={heading} scope="col">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** Warnings, one to a line. Those that are empty are left out. */
export function Notes({ of }: { of: (string | false | undefined)[] }): ReactNode {
  const text = of.filter(Boolean).join("\n");
  return (
    text && (
      <p className="note">
        <Wording>{text}</Wording>
      </p>
    )
  );
}

function draw(value: Value): ReactNode {
  if (typeof value === "string") return <Prose>{value}</Prose>;
  return value && typeof value === "object" && "unjudged" in value ? <RateBar rate={value} /> : value;
}
