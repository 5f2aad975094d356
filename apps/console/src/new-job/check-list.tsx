import { counted } from "@mishap/results/wording/numbers";
import { type ReactNode, useState } from "react";
import { Name } from "../components/text.tsx";

const MOST_SHOWN = 200;

export interface CheckItem {
  id: string;
  title: string;
  facts: (string | false | undefined)[];
  text?: string;
}

interface CheckListProps {
  /** What an item is called. */
  noun: string;
  items: CheckItem[];
  chosen: string[];
  onChange(chosen: string[]): void;
}

/** Any number of items out of a list that may be long. */
export function CheckList({ noun, items, chosen, onChange }: CheckListProps): ReactNode {
  const [search, setSearch] = useState("");
  const isChosen = new Set(chosen);
  // A few that were chosen beforehand come first, or they could be out of sight. Later choices move nothing.
  const [leading] = useState(isChosen);
  const matching = items
    .filter(({ id, title, facts, text }) =>
      [id, title, ...facts, text]
        .filter(Boolean)
        .join(" ")
        .toLowerCase()
        .includes(search.trim().toLowerCase()),
    )
    .toSorted((a, b) => Number(leading.has(b.id)) - Number(leading.has(a.id)));
  return (
    <fieldset className="check-list" aria-label={`The ${noun}s`}>
      <div className="toolbar">
        <input
          type="search"
          aria-label={`Search the ${noun}s`}
          placeholder="Search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <span className="muted grow unbroken">
          {chosen.length} of {counted(items.length, noun)}
        </span>
        <button type="button" onClick={() => onChange(matching.map(({ id }) => id))}>
          {search.trim() ? "Only these" : "All"}
        </button>
        <button type="button" onClick={() => onChange([])}>
          None
        </button>
      </div>
      <div className="items">
        {matching.slice(0, MOST_SHOWN).map(({ id, title, facts, text }) => (
          <label key={id}>
            <input
              type="checkbox"
              checked={isChosen.has(id)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))
              }
            />
            <span>
              <strong>
                <Name>{title}</Name>
              </strong>{" "}
              <Name>{facts.filter(Boolean).join(" · ")}</Name>
              {text && (
                <span className="clamped">
                  <Name>{text.replaceAll(/\s+/g, " ")}</Name>
                </span>
              )}
            </span>
          </label>
        ))}
        {matching.length === 0 && <p className="muted">Nothing matches.</p>}
        {matching.length > MOST_SHOWN && (
          <p className="muted">Search to see the other {matching.length - MOST_SHOWN}.</p>
        )}
      </div>
    </fieldset>
  );
}
