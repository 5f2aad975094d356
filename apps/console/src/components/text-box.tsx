import { type ReactNode, useEffect, useRef } from "react";

const TYPING_PAUSE_MS = 250;

interface TextBoxProps {
  label: string;
  placeholder?: string;
  value: string;
  onChange(value: string): void;
}

/** Tells of its text once the typing pauses, so that each letter does not cost a request. */
export function TextBox({ label, placeholder, value, onChange }: TextBoxProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  const told = useRef(value);
  useEffect(() => () => clearTimeout(timer.current), []);
  // A value from elsewhere, as from a link, replaces the text. Its own comes back late, and must not.
  useEffect(() => {
    if (input.current && value !== told.current) input.current.value = value;
    told.current = value;
  }, [value]);

  function tellSoon(text: string): void {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      told.current = text;
      onChange(text);
    }, TYPING_PAUSE_MS);
  }
  return (
    <label>
      {label}
      <input
        ref={input}
        maxLength={500}
        placeholder={placeholder}
        defaultValue={value}
        onChange={({ target }) => tellSoon(target.value)}
      />
    </label>
  );
}
