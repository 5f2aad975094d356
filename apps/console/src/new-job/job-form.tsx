import { type JobKind, takesField } from "@mishap/schemas/jobs/job-spec";
import { type ReactNode, useState } from "react";
import { AgentPicker } from "./agent-picker.tsx";
import { BoxField } from "./box-field.tsx";
import { boxesOf } from "./boxes.ts";
import type { Copies } from "./draft.ts";
import { Field, useForm } from "./field.tsx";
import { FurtherFields } from "./further-fields.tsx";
import { kinds } from "./kinds.ts";
import { SourcePicker } from "./source-picker.tsx";
import { UserPicker } from "./user-picker.tsx";

/** It has no submit: Enter in a box must not start a job that costs money. */
export function JobForm({ copies }: { copies?: Copies }): ReactNode {
  const { draft, change } = useForm();
  return (
    <form className="card job-form" aria-label="The job" onSubmit={(event) => event.preventDefault()}>
      <Field label="Kind" hint={kinds[draft.kind].does} place="kind">
        {(control) => (
          <select
            {...control}
            value={draft.kind}
            onChange={({ target }) => change({ kind: target.value as JobKind })}
          >
            {Object.entries(kinds).map(([kind, { title }]) => (
              <option key={kind} value={kind}>
                {title} ({kind})
              </option>
            ))}
          </select>
        )}
      </Field>
      <SourcePicker copies={copies} />
      <AgentPicker />
      <div className="part">
        <div className="fields">
          {boxesOf(draft.kind).map(
            ([field, box]) => !box.isRare && <BoxField key={field} field={field} box={box} />,
          )}
        </div>
        <MoreSettings />
      </div>
      <FurtherFields />
    </form>
  );
}

/** Folded, but never over a fault, nor at first over a value. */
function MoreSettings(): ReactNode {
  const { draft, faults } = useForm();
  const rare = boxesOf(draft.kind).filter(([, box]) => box.isRare);
  const takesUser = takesField(draft.kind, "user");
  const filled =
    rare.filter(([field]) => draft.boxes[field]).length + Number(takesUser && draft.user.who !== "");
  const [isOpen, setOpen] = useState(filled > 0);
  const hasFault = faults.some(({ place }) => place === "user" || rare.some(([field]) => field === place));
  if (rare.length === 0) return null;
  return (
    <details open={isOpen || hasFault} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>More settings{filled > 0 && ` (${filled} set)`}</summary>
      <div className="fields">
        {rare.map(([field, box]) => (
          <BoxField key={field} field={field} box={box} />
        ))}
        {takesUser && <UserPicker />}
      </div>
    </details>
  );
}
