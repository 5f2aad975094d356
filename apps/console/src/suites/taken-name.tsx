import { SuiteName } from "@mishap/schemas/tasks/suite";
import { type ReactNode, useState } from "react";
import { Dialog } from "../components/dialog.tsx";

interface TakenNameProps {
  message: string;
  onChoose(choice: { name: string } | { replace: true }): void;
  onCancel(): void;
}

export function TakenName({ message, onChoose, onCancel }: TakenNameProps): ReactNode {
  const [typed, setTyped] = useState("");
  const { data: name, error } = SuiteName.safeParse(typed.trim());
  const keepBoth = (): unknown => name && onChoose({ name });
  return (
    <Dialog title="That name is taken" onClose={onCancel}>
      <p>{message} Jobs keep their own copies, so replacing it changes no result.</p>
      <label>
        Name for the new suite
        <input
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            // Else it would submit a form around the box.
            event.preventDefault();
            keepBoth();
          }}
        />
      </label>
      {typed.trim() && error && (
        <p className="note bad" role="alert">
          A name has up to 100 letters, digits, spaces and ._- and starts with a letter or a digit.
        </p>
      )}
      <p className="toolbar">
        <button type="button" className="primary" disabled={!name} onClick={keepBoth}>
          Keep both
        </button>
        <button type="button" onClick={() => onChoose({ replace: true })}>
          Replace it
        </button>
      </p>
    </Dialog>
  );
}
