import { useEffect, useEffectEvent } from "react";

const FIELDS = "input:not([type=checkbox]), textarea, select, video";

/**
 * Shortcuts for a page, by `event.key` with letters in lower case. They leave typing, dialogs and the browser's own
 * shortcuts alone. A key that is held down acts once, unless it is an arrow or among the `repeating`.
 */
export function useKeys(actions: Record<string, () => void>, repeating: readonly string[] = []): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target, ctrlKey, metaKey, altKey, isComposing } = event;
    if (ctrlKey || metaKey || altKey || isComposing || document.querySelector("dialog:modal")) return;
    if (target instanceof HTMLElement && target.matches(FIELDS)) return leaveField(event, target);
    if (event.key === "Enter" && target instanceof Element && target.matches("a, button, summary")) return;
    const key = namesOf(event).find((name) => Object.hasOwn(actions, name));
    if (key === undefined) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("Arrow") || repeating.includes(key)) actions[key]?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}

/** Caps Lock and Shift change what a letter or a digit types, but not what it does. */
function namesOf({ key, code }: KeyboardEvent): string[] {
  return [key, key.toLowerCase(), ...(/^Digit(\d)$/.exec(code)?.slice(1) ?? [])];
}

/** Gives the keys back to the page. Enter still submits a form, and with Shift it still begins a line. */
function leaveField(event: KeyboardEvent, field: HTMLElement): void {
  const isDone = event.key === "Enter" && !event.shiftKey && !field.closest("form");
  if (event.defaultPrevented || !(isDone || event.key === "Escape")) return;
  event.preventDefault();
  field.blur();
}
