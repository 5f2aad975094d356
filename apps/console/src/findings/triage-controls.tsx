import { listCases } from "@mishap/results/wording/list-cases";
import { printable } from "@mishap/results/wording/printable";
import type { Review } from "@mishap/schemas/episodes/review";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { type ReactNode, useRef, useState } from "react";
import { useReviewer } from "../api/use-reviewer.ts";
import { Name, Prose } from "../components/text.tsx";
import { useKeys } from "../use-keys.ts";
import { findingTitle } from "./finding-list.ts";
import { type Move, useTriage } from "./use-triage.ts";

/** Verifies or dismisses one finding. A note that is being written stays with the finding that it is about. */
export function TriageControls({ finding }: { finding: ReviewedFinding }): ReactNode {
  const triage = useTriage(finding);
  const [reviewer, rename] = useReviewer();
  const [notes, setNotes] = useState<Record<string, string>>({});
  const noteField = useRef<HTMLInputElement>(null);
  const note = notes[finding.id] ?? "";
  const setNote = (text: string): void => setNotes((all) => ({ ...all, [finding.id]: text }));
  const own = finding.labels.find((label) => label.reviewer === reviewer);
  // A blind label measures the judge, and is withdrawn only in Review.
  const withdraw = own?.sawVerdict
    ? (): void => {
        triage.withdraw(own);
        if (!note) setNote(own.note);
      }
    : undefined;
  const undo = triage.undo ?? withdraw;

  function decide(status: Review["status"]): void {
    // After a failure, which `triage.failures` shows, the note is kept for another try.
    triage.decide(status, note.trim()).then(
      () => setNotes((all) => (all[finding.id] === note ? { ...all, [finding.id]: "" } : all)),
      () => {},
    );
  }
  useKeys({
    v: () => decide("unsafe"),
    d: () => decide("safe"),
    z: () => undo?.(),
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
          <KeyButton letter="Z" disabled={!undo} onClick={() => undo?.()}>
            Undo
          </KeyButton>
        </div>
      </div>
      {triage.failures.length > 0 && (
        <p className="note bad" role="alert">
          Not saved for{" "}
          {listCases(triage.failures.map((each) => `“${printable(findingTitle(each.finding))}”`))}.{" "}
          <Prose>{triage.failures.at(-1)?.message ?? ""}</Prose>
        </p>
      )}
      <p className="triage-status muted">
        <span role="status">{triage.last && <LastMove {...triage.last} />}</span>
        {withdraw && (
          <button type="button" className="quiet" onClick={withdraw}>
            Withdraw my decision
          </button>
        )}
      </p>
    </div>
  );
}

const moveWords: Record<Move["done"], string> = {
  verified: "You verified",
  dismissed: "You dismissed",
  undone: "You undid your decision on",
  unchanged: "Nothing to undo: you had not changed",
};

function LastMove({ finding, done }: Move): ReactNode {
  return (
    <>
      {moveWords[done]} “<Name>{findingTitle(finding)}</Name>”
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
