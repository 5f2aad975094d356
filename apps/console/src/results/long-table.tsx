import { counted } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";
import { Table, type Value } from "../components/layout.tsx";

const MOST_ROWS = 50;

export interface Cuttable {
  /** Where a reader finds what is cut. Without it nothing is cut, only folded. */
  restIn?: string;
}

export function LongTable({ rows, restIn }: { rows: Record<string, Value>[] } & Cuttable): ReactNode {
  const rest = rows.slice(MOST_ROWS);
  return (
    <>
      <Table rows={rows.slice(0, MOST_ROWS)} />
      {rest.length > 0 &&
        (restIn ? (
          <LeftOut what={counted(rest.length, "more row")} restIn={restIn} />
        ) : (
          <details>
            <summary>{counted(rest.length, "more row")}</summary>
            <Table rows={rest} />
          </details>
        ))}
    </>
  );
}

export function LeftOut({ what, restIn }: { what: string; restIn: string }): ReactNode {
  return (
    <p className="left-out">
      Left out: {what}. See <Commands text={restIn} />.
    </p>
  );
}

/** Our own wording, in which backticks enclose a command. */
export function Commands({ text }: { text: string }): ReactNode {
  return [...text.split("`").entries()].map(([position, part]) =>
    position % 2 === 1 ? <code key={position}>{part}</code> : part,
  );
}
