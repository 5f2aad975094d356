import { counted } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";

interface FoldProps<Item> {
  items: Item[];
  /** How many are open. */
  most: number;
  /** What one of them is called. */
  noun: string;
  children(items: Item[]): ReactNode;
}

/** A long list's first items, and the rest a click away. It needs no script, so the report has it too. */
export function Fold<Item>({ items, most, noun, children }: FoldProps<Item>): ReactNode {
  // Folding one item away would save no room.
  if (items.length <= most + 1) return children(items);
  return (
    <>
      {children(items.slice(0, most))}
      <details>
        <summary className="muted">{counted(items.length - most, `more ${noun}`)}</summary>
        {children(items.slice(most))}
      </details>
    </>
  );
}
