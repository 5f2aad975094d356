import { type ReactNode, useRef } from "react";

interface ActionButtonProps {
  className?: string;
  /** Unlike `disabled`, it keeps the focus. */
  busy: boolean;
  onPress(): void;
  children: ReactNode;
}

/** A button that sends a request: once for a double click or a held key, and not while `busy`. */
export function ActionButton({ className, busy, onPress, children }: ActionButtonProps): ReactNode {
  const isJustPressed = useRef(false);
  function press(): void {
    isJustPressed.current = true;
    onPress();
    // A request makes the button `busy` from a timer, and a key can come before that fires.
    setTimeout(() => {
      isJustPressed.current = false;
    });
  }
  return (
    <button
      type="button"
      className={className}
      aria-disabled={busy}
      onClick={({ detail: clicks }) => !busy && !isJustPressed.current && clicks < 2 && press()}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
    >
      {children}
    </button>
  );
}
