import type { Page } from "@mishap/client/coordinator-client";
import { words } from "@mishap/results/wording/numbers";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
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
  return (
    <>
      <Loaded query={query}>
        {({ items }) => (items.length === 0 ? children : <Table rows={items.map(row)} />)}
      </Loaded>
      <Pager next={query.data?.next} />
    </>
  );
}

/** A cursor leads only forward, so the address keeps those of the pages before this one, as `earlier`. */
export function Pager({ next }: { next: string | null | undefined }): ReactNode {
  const [params, setParams] = useSearchParams();
  const cursor = params.get("cursor");
  const trail = cursor ? [...(params.get("earlier")?.split(".") ?? []), cursor] : [];
  if (!cursor && !next) return null;

  function go(to: string[]): void {
    const changed = new URLSearchParams(params);
    for (const [name, value] of Object.entries({ cursor: to.at(-1), earlier: to.slice(0, -1).join(".") }))
      if (value) changed.set(name, value);
      else changed.delete(name);
    setParams(changed);
    window.scrollTo(0, 0);
  }
  const button = (label: string, to: string[] | false): ReactNode => (
    <button type="button" aria-disabled={!to} onClick={() => to && go(to)}>
      {label}
    </button>
  );
  return (
    <p className="toolbar pager">
      {button("First page", trail.length > 0 && [])}
      {button("Previous page", trail.length > 0 && trail.slice(0, -1))}
      {button("Next page", !!next && [...trail, next])}
      <span className="muted">Page {trail.length + 1}</span>
    </p>
  );
}
