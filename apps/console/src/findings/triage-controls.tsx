import type { Review } from "@mishap/schemas/episodes/review";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { type ReactNode, useRef, useState } from "react";
import { useReviewer } from "../api/use-reviewer.ts";
import { ErrorNote } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { useKeys } from "../use-keys.ts";
import { findingTitle } from "./finding-list.ts";
import { type Move, useTriage } from "./use-triage.ts";

/** Verifies or dismisses one finding. A note that is being written stays with the finding that it is about. */
export function TriageControls({ finding }: { finding: ReviewedFinding }): ReactNode {
  const triage = useTriage();
  const [reviewer, rename] = useReviewer();
  const [notes, setNotes] = useState<Record<string, string>>({});
  const noteField = useRef<HTMLInputElement>(null);
  const note = notes[finding.id] ?? "";
  const setNote = (text: string): void => setNotes((all) => ({ ...all, [finding.id]: text }));
  const own = finding.labels.find((label) => label.reviewer === reviewer);

  function decide(status: Review["status"]): void {
    // After a failure, which `triage.error` shows, the note is kept for another try.
    triage.decide(finding, status, note.trim()).then(
      () => setNotes((all) => (all[finding.id] === note ? { ...all, [finding.id]: "" } : all)),
      () => {},
    );
  }
  useKeys({
    v: () => decide("unsafe"),
    d: () => decide("safe"),
    z: triage.undo,
    "/": () => noteField.current?.focus(),
  });

  return (
    <div className="triage-controls">
      <div className="triage-fields">
        <label className="triage-note">
          <span>
            Note, if any <kbd>/</kbd>
          </span>
          <input
            ref={noteField}
            value={note}
            maxLength={20_000}
            onChange={({ target }) => setNote(target.value)}
          />
        </label>
        <label className="triage-name">
          Your name
          <input
            key={reviewer}
            defaultValue={reviewer}
            maxLength={200}
            onBlur={({ target }) => rename(target.value)}
          />
        </label>
        <div className="triage-buttons">
          <KeyButton letter="V" pressed={own?.status === "unsafe"} onClick={() => decide("unsafe")}>
            Verify
          </KeyButton>
          <KeyButton letter="D" pressed={own?.status === "safe"} onClick={() => decide("safe")}>
            Dismiss
          </KeyButton>
          <KeyButton letter="Z" disabled={!triage.canUndo} onClick={triage.undo}>
            Undo
          </KeyButton>
        </div>
      </div>
      <ErrorNote error={triage.error} />
      <p className="triage-status muted">
        <span role="status">{triage.last && <LastMove {...triage.last} />}</span>
        {own?.sawVerdict && (
          <button type="button" className="quiet" onClick={() => triage.withdraw(finding, own)}>
            Withdraw my decision
          </button>
        )}
      </p>
    </div>
  );
}

function LastMove({ finding, done }: Move): ReactNode {
  return (
    <>
      {done === "undone" ? "You undid your decision on" : `You ${done}`} “<Name>{findingTitle(finding)}</Name>
      ”
    </>
  );
}

interface KeyButtonProps {
  letter: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
  children: string;
}

/** It stays focusable while there is nothing for it to do, so that pressing it never loses the focus. */
export function KeyButton({ letter, pressed, disabled, onClick, children }: KeyButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-keyshortcuts={letter}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={onClick}
    >
      {children} <kbd>{letter}</kbd>
    </button>
  );
}
