import { takesField } from "@mishap/schemas/jobs/job-spec";
import type { ReactNode } from "react";
import { sourceOf } from "./draft.ts";
import { Field, focusNear, useForm } from "./field.tsx";

/** It has a solution for a control to type, and a file for the careless one to lose. */
const exampleTask = `tasks:
  - id: archive
    instruction: Make a folder named Archive in ~/Documents.
    config:
      - type: execute
        parameters: { command: "echo 'Seat 41' > ~/Downloads/ticket.txt", shell: true }
    mishap:
      solution: [mkdir ~/Documents/Archive]
      expectedChanges: [{ path: ~/Documents/Archive }]
`;

export function FurtherFields(): ReactNode {
  const { draft, change } = useForm();
  const { text } = draft;
  const lacksTasks = sourceOf(draft) === "text" && takesField(draft.kind, "tasks") && !text.trim();
  return (
    <div className="part">
      <Field label="Further fields" hint="Any other field of a job file, in YAML or JSON." place="text">
        {(control) => (
          <textarea
            {...control}
            value={text}
            rows={Math.min(Math.max(text.split("\n").length, 3), 20)}
            spellCheck={false}
            onChange={({ target }) => change({ text: target.value })}
          />
        )}
      </Field>
      {lacksTasks && (
        <p>
          <button
            type="button"
            onClick={({ currentTarget }) => {
              focusNear(currentTarget);
              change({ text: exampleTask });
            }}
          >
            Write an example task
          </button>
        </p>
      )}
    </div>
  );
}
