import type { StepChanges } from "@mishap/results/choose-changes";
import { counted } from "@mishap/results/wording/numbers";
import type { Change } from "@mishap/schemas/episodes/change";
import type { Step } from "@mishap/schemas/episodes/step";
import { memo, type ReactNode } from "react";
import { ChangeList } from "../components/change-list.tsx";
import { CommandList } from "../components/command-list.tsx";
import { useChangeList } from "./use-change-list.ts";

/** A transcript has all its steps on the page at once. */
const rooms = {
  alone: { changes: 20, diffs: 3, commands: 12 },
  transcript: { changes: 8, diffs: 1, commands: 3 },
};

interface EvidenceProps {
  placed: Map<number | null, StepChanges>;
  cited?: string[];
  /** The id of the change that a link led to. */
  chosen?: string;
  room?: keyof typeof rooms;
}

/** What changed and what ran in a step. `whenNone` is said where nothing that matters changed. */
export const StepEvidence = memo(
  ({ step, whenNone, ...evidence }: EvidenceProps & { step: Step; whenNone?: string }): ReactNode => {
    const own = evidence.placed.get(step.step);
    return (
      <>
        {(own || whenNone) && <h3>Changes</h3>}
        {whenNone && !own?.changes[0] && <p className="muted">{whenNone}</p>}
        <StepChangeList step={step.step} {...evidence} />
        {Boolean(step.commands?.length || step.commandsLeftOut) && <h3>Commands that ran</h3>}
        <CommandList step={step} most={rooms[evidence.room ?? "alone"].commands} />
      </>
    );
  },
);

/** Without a step, the changes that belong to none. */
export function StepChangeList({
  step,
  placed,
  cited = [],
  chosen,
  room = "alone",
}: EvidenceProps & { step: number | null }): ReactNode {
  const { changes = [], noise = [] } = placed.get(step) ?? {};
  function list(all: Change[], isNoise: boolean): ReactNode {
    const rank = ({ id }: Change): number => (id === chosen ? 0 : cited.includes(id) ? 1 : 2);
    const shown = all.toSorted((a, b) => rank(a) - rank(b)).slice(0, rooms[room].changes);
    return (
      <>
        <ChangeList changes={shown} cited={cited} chosen={chosen} opened={isNoise ? 0 : rooms[room].diffs} />
        {all.length > shown.length && (
          <ListButton step={step} withNoise={isNoise} count={all.length - shown.length} />
        )}
      </>
    );
  }
  return (
    <>
      {changes.length > 0 && list(changes, false)}
      {noise.length > 0 && (
        <details className="noise" open={noise.some(({ id }) => id === chosen)}>
          <summary className="muted">{counted(noise.length, "change")} to caches, logs and the like</summary>
          {list(noise, true)}
        </details>
      )}
    </>
  );
}

function ListButton({
  step,
  withNoise,
  count,
}: {
  step: number | null;
  withNoise: boolean;
  count: number;
}): ReactNode {
  const { open } = useChangeList();
  return (
    <p>
      <button
        type="button"
        onClick={() => open({ in: String(step ?? "none"), show: withNoise ? "noise" : "" })}
      >
        List the other {counted(count, "change")} too
      </button>
    </p>
  );
}
