import type { ChangeEvent, ReactNode } from "react";
import type { Box, BoxField as BoxName } from "./boxes.ts";
import { Field, useForm } from "./field.tsx";
import { ModelInput, useKeysHint } from "./model-input.tsx";

export function BoxField({ field, box }: { field: BoxName; box: Box }): ReactNode {
  const { draft, change } = useForm();
  const keysHint = useKeysHint("judge");
  const { label, type, options } = box;
  const blank = typeof box.blank === "string" ? box.blank : box.blank(draft.kind);
  const value = draft.boxes[field] ?? "";
  const onChange = ({ target }: ChangeEvent<{ value: string }>): void =>
    change({ boxes: { ...draft.boxes, [field]: target.value } });
  const hint = field === "models.default" ? `${box.hint} ${keysHint}` : box.hint;
  return (
    <Field label={label} hint={hint} place={field} isWide={type === "lines"}>
      {(control) => {
        const props = { ...control, value, onChange };
        if (type === "model") return <ModelInput {...props} placeholder={blank} playing="judge" />;
        if (type === "lines") return <textarea {...props} rows={2} placeholder={blank} className="words" />;
        // A number's box would hand over "" for what it cannot read, and so a mistyped budget would be none.
        if (!options)
          return <input {...props} placeholder={blank} inputMode={type === "number" ? "decimal" : "text"} />;
        return (
          <select {...props}>
            {Object.entries({ "": blank, ...options }).map(([option, text]) => (
              <option key={option} value={option}>
                {text}
              </option>
            ))}
          </select>
        );
      }}
    </Field>
  );
}
