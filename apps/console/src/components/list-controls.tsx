import type { Page } from "@mishap/client/coordinator-client";
import { words } from "@mishap/results/wording/numbers";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useParam } from "../use-param.ts";
import { Table, type Value } from "./layout.tsx";
import { Loaded } from "./states.tsx";

interface ChoiceProps {
  label: string;
  /** The query parameter that holds the choice. */
  name: string;
  options: readonly (string | readonly [value: string, text: string])[];
  blank?: string;
}

export function Choice({ label, name, options, blank = "All" }: ChoiceProps): ReactNode {
  const [value, setValue] = useParam(name);
  return (
    <label>
      {label}
      <select value={value} onChange={({ target }) => setValue(target.value)}>
        <option value="">{blank}</option>
        {options
          .map((option) => (typeof option === "string" ? [option, words(option)] : option))
          .map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
      </select>
    </label>
  );
}

interface PagedTableProps<Item> {
  query: UseQueryResult<Page<Item>>;
  row(item: Item): Record<string, Value>;
  /** What to show in place of a table with no rows. */
  children: ReactNode;
}

/** The page that the `cursor` parameter names. */
export function PagedTable<Item>({ query, row, children }: PagedTableProps<Item>): ReactNode {
  const [cursor, setCursor] = useParam("cursor");
  const next = query.data?.next;
  return (
    <>
      <Loaded query={query}>
        {({ items }) => (items.length === 0 ? children : <Table rows={items.map(row)} />)}
      </Loaded>
      {(cursor || next) && (
        <p className="toolbar">
          <button type="button" disabled={!cursor} onClick={() => setCursor("")}>
            First page
          </button>
          <button type="button" disabled={!next} onClick={() => setCursor(next ?? "")}>
            Next page
          </button>
        </p>
      )}
    </>
  );
}
