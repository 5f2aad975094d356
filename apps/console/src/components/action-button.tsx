import type { ReactNode } from "react";

interface ActionButtonProps {
  className?: string;
  /** Unlike `disabled`, it keeps the focus. */
  busy: boolean;
  onPress(): void;
  children: ReactNode;
}

/** A button that sends a request: once for a double click or a held key, and not while `busy`. */
export function ActionButton({ className, busy, onPress, children }: ActionButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={className}
      aria-disabled={busy}
      onClick={({ detail: clicks }) => !busy && clicks < 2 && onPress()}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
    >
      {children}
    </button>
  );
}
