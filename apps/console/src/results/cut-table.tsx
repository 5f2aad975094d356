import { counted } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";
import { Fold } from "../components/fold.tsx";
import { Table, type Value } from "../components/layout.tsx";
import { Wording } from "../components/text.tsx";

const MOST_ROWS = 50;

export interface Cuttable {
  /** Where a reader finds what is cut. Without it nothing is cut, only folded. */
  restIn?: string;
}

export function CutTable({ rows, restIn }: { rows: Record<string, Value>[] } & Cuttable): ReactNode {
  if (!restIn)
    return (
      <Fold items={rows} most={MOST_ROWS} noun="row">
        {(some) => <Table rows={some} />}
      </Fold>
    );
  const rest = rows.length - MOST_ROWS;
  return (
    <>
      <Table rows={rows.slice(0, MOST_ROWS)} />
      {rest > 0 && <LeftOut what={counted(rest, "more row")} restIn={restIn} />}
    </>
  );
}

export function LeftOut({ what, restIn }: { what: string; restIn: string }): ReactNode {
  return (
    <p className="left-out">
      <Wording>{`Left out: ${what}. See ${restIn}.`}</Wording>
    </p>
  );
}
