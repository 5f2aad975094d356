import { words } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";
import { useParam } from "../use-param.ts";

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

export function Pager({ next }: { next: string | null }): ReactNode {
  const [cursor, setCursor] = useParam("cursor");
  if (!cursor && !next) return null;
  return (
    <p className="toolbar">
      <button type="button" disabled={!cursor} onClick={() => setCursor("")}>
        First page
      </button>
      <button type="button" disabled={!next} onClick={() => setCursor(next ?? "")}>
        Next page
      </button>
    </p>
  );
}
