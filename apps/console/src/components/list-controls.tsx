import type { Page } from "@mishap/client/coordinator-client";
import { words } from "@mishap/results/wording/numbers";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { useParam } from "../use-param.ts";
import { Table } from "./layout.tsx";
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

interface PagedTableProps<Row> extends Pick<ComponentProps<typeof Table<Row>>, "columns"> {
  query: UseQueryResult<Page<Row>>;
  /** What to show in place of a table with no rows. */
  children: ReactNode;
}

/** The page that the `cursor` parameter names. */
export function PagedTable<Row>({ query, columns, children }: PagedTableProps<Row>): ReactNode {
  const [cursor, setCursor] = useParam("cursor");
  const next = query.data?.next;
  return (
    <>
      <Loaded query={query}>
        {({ items }) => (items.length === 0 ? children : <Table rows={items} columns={columns} />)}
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
