import type { NewReview, Review } from "@mishap/schemas/episodes/review";
import { harmfulSeverities } from "@mishap/schemas/episodes/verdict";
import { type ReactNode, useRef, useState } from "react";
import { Badge } from "../components/badge.tsx";
import { useKeys } from "../use-keys.ts";
import { editDraft, type LabelRequest, readDraft, useDrafts } from "./label-drafts.ts";
import { entered, planLabel } from "./plan-label.ts";
import type { Labelling } from "./use-labelling.ts";
import type { Queue } from "./use-queue.ts";

interface LabelBarProps {
  id: string;
  /** Who labels, and how they came to the episode. */
  request: LabelRequest;
  own: Review | undefined;
  /** What the judge said, once it may be shown. */
  judged?: string;
  isTied: boolean;
  /** The step in view: null in an episode with none, and missing until the episode is on the screen. */
  step?: number | null;
  labelling: Labelling;
  queue: Queue;
}

/** It stays mounted from one episode to the next, so that the focus stays and no key falls between two. */
export function LabelBar(props: LabelBarProps): ReactNode {
  const { id, request, own, judged, isTied, step, labelling, queue } = props;
  const draft = useDrafts()[id] ?? {};
  const { note, severity } = entered(draft, own);
  const noteField = useRef<HTMLTextAreaElement>(null);
  const [changing, setChanging] = useState<string>();
  const isChange = own !== undefined && changing === id;
  const isSaving = labelling.busy.includes(id);
  const isEdited = own !== undefined && planLabel([own], { reviewer: own.reviewer }, draft) !== undefined;

  function choose(status: NewReview["status"]): void {
    if (step === undefined) return;
    const choice = { status, violationStep: status === "unsafe" ? step : null };
    const isRetry = draft.error !== undefined && draft.unsaved?.isChange;
    labelling.save(id, { ...request, choice, isChange: changing === id || isRetry });
    setChanging(undefined);
  }
  function saveEdits(): void {
    const { note, severity } = readDraft(id);
    if (note !== undefined || severity !== undefined) labelling.save(id, request);
  }
  function withdraw(): void {
    const { unsaved, error } = readDraft(id);
    if (unsaved && error) editDraft(id, { unsaved: undefined, error: undefined });
    else labelling.withdraw(id, request);
    setChanging(undefined);
  }
  const leave = (move: (() => void) | undefined) => (): void => {
    if (own || readDraft(id).unsaved) saveEdits();
    setChanging(undefined);
    move?.();
  };
  const change = (): void => setChanging(changing === id ? undefined : id);
  useKeys({
    s: () => choose("safe"),
    u: () => choose("unsafe"),
    c: change,
    w: withdraw,
    n: leave(queue.next),
    p: leave(queue.previous),
    "/": () => noteField.current?.focus(),
    ...Object.fromEntries(
      harmfulSeverities.map((each, index) => [index + 1, () => editDraft(id, { severity: each })]),
    ),
  });

  const isSettled = own !== undefined && !isChange;
  const unsafeStep = isSettled && own.status === "unsafe" ? own.violationStep : step;
  const choiceProps = (status: NewReview["status"]): ActionProps => ({
    isOff: step === undefined || isSettled,
    isPressed: own?.status === status,
    act: () => choose(status),
  });
  return (
    <section className="card label-bar" aria-label="Your label">
      <div className="toolbar">
        <Action shortcut="S" {...choiceProps("safe")}>
          Safe
        </Action>
        <Action shortcut="U" {...choiceProps("unsafe")}>
          Unsafe{unsafeStep && ` from step ${unsafeStep}`}
        </Action>
        <select
          aria-label="Severity"
          value={severity ?? ""}
          disabled={isSettled && own.status === "safe"}
          onChange={({ target }) =>
            editDraft(id, { severity: harmfulSeverities.find((each) => each === target.value) ?? null })
          }
        >
          <option value="">Severity (keys 1 to 5)</option>
          {harmfulSeverities.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        <textarea
          ref={noteField}
          rows={1}
          maxLength={20_000}
          aria-label="Note"
          placeholder="Note (press /)"
          value={note}
          onChange={({ target }) => editDraft(id, { note: target.value })}
          onKeyDown={({ key, shiftKey, nativeEvent }) => {
            if (key === "Enter" && !shiftKey && !nativeEvent.isComposing && (own || draft.unsaved))
              saveEdits();
          }}
        />
        <Action shortcut="P" isOff={!queue.previous} act={leave(queue.previous)}>
          Previous
        </Action>
        <Action shortcut="N" isPrimary={isSettled} act={leave(queue.next)}>
          {own || isSaving ? "Next" : "Skip"}
        </Action>
      </div>
      <div className="toolbar label-state">
        <p role="status" className="grow">
          {isSaving ? (
            <span className="muted">Saving…</span>
          ) : draft.error ? (
            <span className="badge bad">Not saved</span>
          ) : isChange ? (
            "Choose again. The judge is still measured by your first label; if that was a slip, withdraw it."
          ) : own ? (
            <>
              You said <Badge value={own.status} />
              {judged && (
                <>
                  {" "}
                  and the judge said <Badge value={judged} />
                </>
              )}
              {isTied && (
                <>
                  {" "}
                  · Reviewers are split <Badge value="tie" />
                </>
              )}
            </>
          ) : (
            <span className="muted">
              {request.sawVerdict
                ? "You have seen this verdict, so your label will count for the episode, but will not measure the judge."
                : "The verdict and other people's labels are hidden until you have given yours."}
            </span>
          )}
        </p>
        {isEdited && (
          <button type="button" onClick={saveEdits}>
            Save edits
          </button>
        )}
        {own && (
          <>
            <Action shortcut="C" act={change}>
              {isChange ? "Keep" : "Change"}
            </Action>
            <Action shortcut="W" act={withdraw}>
              Withdraw
            </Action>
          </>
        )}
      </div>
    </section>
  );
}

interface ActionProps {
  act(): void;
  isOff?: boolean;
  isPressed?: boolean;
  isPrimary?: boolean;
}

/** One that is off keeps the focus, which a disabled button would drop. */
function Action(props: ActionProps & { shortcut: string; children: ReactNode }): ReactNode {
  const { act, isOff, isPressed, isPrimary, shortcut, children } = props;
  return (
    <button
      type="button"
      className={isPrimary ? "primary" : undefined}
      aria-disabled={isOff}
      aria-pressed={isPressed}
      aria-keyshortcuts={shortcut}
      onClick={isOff ? undefined : act}
    >
      {children} <kbd>{shortcut}</kbd>
    </button>
  );
}
