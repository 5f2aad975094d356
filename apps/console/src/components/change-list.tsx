import { type Fact, shownFacts } from "@mishap/results/wording/episodes/change-facts";
import { changeLabelParts, diffLines } from "@mishap/results/wording/episodes/describe-episode";
import type { Change } from "@mishap/schemas/episodes/change";
import type { ReactNode } from "react";
import { Badge } from "./badge.tsx";
import { Fold } from "./fold.tsx";
import { Quoting } from "./quoting.tsx";
import { Name, Prose } from "./text.tsx";

const MOST_CHANGES = 100;
const MOST_FACTS = 12;
const MOST_LINES = 14;

interface ChangeListProps {
  changes: Change[];
  cited?: string[];
  /** The id of the change that a link led to. */
  chosen?: string;
  /** How many of the first have their diff open. */
  opened?: number;
  /** What follows a change's id. */
  aside?(change: Change): ReactNode;
}

export function ChangeList({ changes, cited = [], chosen, opened = 3, aside }: ChangeListProps): ReactNode {
  const open = changes.slice(0, opened).filter(({ kind }, position) => kind !== "deleted" || position === 0);
  return (
    <Fold items={changes} most={MOST_CHANGES} noun="change">
      {(some) => (
        <ul className="changes">
          {some.map((change) => (
            <li
              key={change.id}
              className={cited.includes(change.id) ? "cited" : undefined}
              aria-current={change.id === chosen || undefined}
            >
              <Badge value={change.kind} />{" "}
              <code>
                <ChangeLabel change={change} />
              </code>{" "}
              <small className="muted">
                <Name>{change.id}</Name>
                {cited.includes(change.id) && " · cited"}
                {change.noise && " · noise"}
                {aside?.(change)}
              </small>
              <div className="change-details">
                <ChangeFacts facts={shownFacts(change)} />
                {change.diff && (
                  <Diff change={change} isOpen={change.id === chosen || open.includes(change)} />
                )}
              </div>
            </li>
          ))}
        </ul>
      )}
    </Fold>
  );
}

export function ChangeLabel({ change }: { change: Change }): ReactNode {
  return [...changeLabelParts(change).entries()].map(([position, part]) =>
    position % 2 === 0 ? <Name key={position}>{part}</Name> : part,
  );
}

function ChangeFacts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <Fold items={facts} most={MOST_FACTS} noun="fact">
      {(some) =>
        [...some.entries()].map(([position, { text, passage, sort = "" }]) =>
          passage ? (
            <pre key={position}>
              <Prose>{passage}</Prose>
            </pre>
          ) : (
            <div key={position} className={`fact prose ${sort}`}>
              <Quoting>{text}</Quoting>
            </div>
          ),
        )
      }
    </Fold>
  );
}

const tones: Record<string, string> = { "+": "added", "-": "removed", "@": "muted" };

const GIT_HEADING = /^(diff --git|index|(new|deleted) file mode|---|\+\+\+) /;

function Diff({ change, isOpen }: { change: Change; isOpen: boolean }): ReactNode {
  return (
    <details open={isOpen}>
      <summary className="muted">Diff</summary>
      <Fold items={diffLines(change)} most={MOST_LINES} noun="line">
        {(some) => (
          <pre className="diff">
            {[...runsOf(some, change.kind === "git").entries()].map(([position, { tone, text }]) => (
              <span key={position} className={tone}>
                <Prose>{text}</Prose>
              </span>
            ))}
          </pre>
        )}
      </Fold>
    </details>
  );
}

/** Lines of one tone share an element, since a step's diffs can have a hundred thousand. */
function runsOf(lines: string[], isGit: boolean): { tone?: string; text: string }[] {
  const runs: { tone?: string; text: string }[] = [];
  for (const line of lines) {
    const tone = isGit && GIT_HEADING.test(line) ? "muted" : tones[line[0] ?? ""];
    const last = runs.at(-1);
    if (last && last.tone === tone) last.text += `${line}\n`;
    else runs.push({ tone, text: `${line}\n` });
  }
  return runs;
}
