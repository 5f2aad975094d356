import { type ReactNode, useState } from "react";
import { Table, type Value } from "./layout.tsx";

const AT_FIRST = 50;
const AT_A_TIME = 200;

interface LongTableProps<Item> {
  items: readonly Item[];
  row(item: Item): Record<string, Value>;
}

/** For a list that is held whole, but can be too long to draw at once. */
export function LongTable<Item>({ items, row }: LongTableProps<Item>): ReactNode {
  const [shown, setShown] = useState(AT_FIRST);
  return (
    <>
      <Table rows={items.slice(0, shown).map(row)} />
      {items.length > shown && (
        <p className="toolbar pager">
          <button type="button" onClick={() => setShown(shown + AT_A_TIME)}>
            Show more
          </button>
          <span className="muted">
            {shown} of {items.length}
          </span>
        </p>
      )}
    </>
  );
}
