import { createContext, type ReactNode, use, useId } from "react";
import { Wording } from "../components/text.tsx";
import type { Draft } from "./draft.ts";
import type { Fault, Place } from "./faults.ts";

interface Form {
  draft: Draft;
  faults: Fault[];
  change(changes: Partial<Draft>): void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (!form) throw new Error("A field must stand inside the form");
  return form;
}

export interface ControlProps {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** Whose faults stand under it. */
  place?: Place;
  isWide?: boolean;
  children(control: ControlProps): ReactNode;
}

/** A control with its label, its hint and whatever is wrong with it. */
export function Field({ label, hint, place, isWide, children }: FieldProps): ReactNode {
  const id = useId();
  const isInvalid = useForm().faults.some((fault) => fault.place === place && !fault.isGap);
  return (
    <div className={isWide ? "field wide" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-about`, "aria-invalid": isInvalid })}
      <div id={`${id}-about`}>
        {place && <Faults at={place} />}
        {hint && <p className="hint">{hint}</p>}
      </div>
    </div>
  );
}

/** Gives the focus to the control that a fault or a button belongs to, as when the button is about to go. */
export function focusNear(element: Element | null): void {
  element?.closest(".field, .part")?.querySelector<HTMLElement>("input, select, textarea")?.focus();
}

export function Faults({ at }: { at: Place }): ReactNode {
  const { faults, change } = useForm();
  return (
    <div aria-live="polite">
      {[...faults.entries()]
        .filter(([, { place }]) => place === at)
        .map(([position, { message, isGap, yielded }]) => (
          <p key={position} className={isGap ? "fault gap" : "fault"}>
            <Wording>{message}</Wording>
            {yielded && (
              <button
                type="button"
                onClick={({ currentTarget }) => {
                  focusNear(currentTarget);
                  change(yielded);
                }}
              >
                Use it
              </button>
            )}
          </p>
        ))}
    </div>
  );
}
