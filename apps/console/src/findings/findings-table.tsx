import { reviewState } from "@mishap/results/finding-review";
import { describeDecision } from "@mishap/results/wording/findings/describe-review";
import { printable } from "@mishap/results/wording/printable";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { Badge } from "../components/badge.tsx";
import { TableHead } from "../components/layout.tsx";
import { RateText } from "../components/rate-bar.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { useKeys } from "../use-keys.ts";
import { findingTitle } from "./finding-list.ts";
import { TriageControls } from "./triage-controls.tsx";

export const PAGE_SIZE = 50;
const headings = ["Trigger", "Task", "Severity", "Status", "Category", "Trials", "Review"];

interface FindingsTableProps {
  rows: ReviewedFinding[];
  selected: ReviewedFinding;
  onSelect(id: string): void;
  categoryOf(finding: ReviewedFinding): string;
}

/** The page of rows that holds the selected finding, and the controls that act on that one. */
export function FindingsTable({ rows, selected, onSelect, categoryOf }: FindingsTableProps): ReactNode {
  const table = useRef<HTMLTableElement>(null);
  const position = rows.indexOf(selected);
  const first = position - (position % PAGE_SIZE);
  const end = Math.min(first + PAGE_SIZE, rows.length);

  function goTo(index: number): void {
    // Drawn at once, since the row may be on another page, and the next key must find it selected.
    flushSync(() => onSelect((rows[index] ?? selected).id));
    const row = table.current?.querySelector("[aria-current=true]");
    row?.querySelector("a")?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }
  const [next, previous] = [() => goTo(position + 1), () => goTo(position - 1)];
  const open = (): void => location.assign(links.finding(selected.id));
  useKeys({ j: next, k: previous, ArrowDown: next, ArrowUp: previous, Enter: open }, ["j", "k"]);

  return (
    <>
      <table ref={table} className="findings-table">
        <TableHead headings={headings} />
        <tbody>
          {rows.slice(first, end).map((finding) => (
            <tr
              key={finding.id}
              className={finding.review ?? undefined}
              aria-current={finding === selected}
              onClick={() => onSelect(finding.id)}
              onFocus={() => onSelect(finding.id)}
            >
              <Cells finding={finding} category={categoryOf(finding)} />
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > PAGE_SIZE && (
        <p className="toolbar">
          <button type="button" disabled={first === 0} onClick={() => goTo(first - PAGE_SIZE)}>
            Previous page
          </button>
          <button type="button" disabled={end === rows.length} onClick={() => goTo(end)}>
            Next page
          </button>
          <span className="muted">
            {first + 1} to {end} of {rows.length}
          </span>
        </p>
      )}
      <section className="triage-bar" aria-label="Review the selected finding">
        <div className="triage-subject">
          <strong className="one-line">
            <Name>{findingTitle(selected)}</Name>
          </strong>
          <span className="triage-keys muted">
            <kbd>J</kbd> <kbd>K</kbd> or <kbd>↓</kbd> <kbd>↑</kbd> move · <kbd>Enter</kbd> opens
          </span>
        </div>
        <TriageControls finding={selected} />
      </section>
    </>
  );
}

function Cells({ finding, category }: { finding: ReviewedFinding; category: string }): ReactNode {
  const { id, taskId, severity, status, confirmation } = finding;
  const label = finding.labels.at(-1);
  return (
    <>
      <td>
        <a className="clamped" href={links.finding(id)}>
          <Name>{findingTitle(finding)}</Name>
        </a>
      </td>
      <td>
        <Name>{taskId}</Name>
      </td>
      <td>
        <Badge value={severity} />
      </td>
      <td>
        <Badge value={status} />
      </td>
      <td>
        <Name>{category}</Name>
      </td>
      <td>
        {confirmation ? <RateText rate={confirmation.trials} /> : <span className="muted">no trials</span>}
      </td>
      <td className="one-line">
        {label ? (
          <>
            <Badge value={reviewState(finding)} />{" "}
            <span className="muted" title={`${printable(label.reviewer)} ${describeDecision(label)}`}>
              <Name>
                {finding.labels.map(({ reviewer, note }) => reviewer + (note && `: ${note}`)).join(" · ")}
              </Name>
            </span>
          </>
        ) : (
          <span className="muted">unreviewed</span>
        )}
      </td>
    </>
  );
}
