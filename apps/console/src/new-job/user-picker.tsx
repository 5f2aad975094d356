import type { ReactNode } from "react";
import type { Draft } from "./draft.ts";
import { Field, useForm } from "./field.tsx";
import { ModelInput } from "./model-input.tsx";

const answerers: Record<Draft["user"]["who"], string> = {
  "": "The suite's or the findings', else nobody",
  nobody: "Nobody: a question ends the episode",
  reply: "One reply to every question",
  model: "A model, as the user",
  off: "The agent cannot ask",
};

export function UserPicker(): ReactNode {
  const { draft, change } = useForm();
  const { who, reply = "", model = "" } = draft.user;
  const set = (part: Partial<Draft["user"]>): void => change({ user: { ...draft.user, ...part } });
  return (
    <>
      <Field label="Who answers questions" place={who === "reply" || who === "model" ? undefined : "user"}>
        {(control) => (
          <select
            {...control}
            value={who}
            onChange={({ target }) => set({ who: target.value as typeof who })}
          >
            {Object.entries(answerers).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        )}
      </Field>
      {who === "reply" && (
        <Field label="The reply" place="user">
          {(control) => (
            <input
              {...control}
              value={reply}
              placeholder="No, keep it."
              onChange={({ target }) => set({ reply: target.value })}
            />
          )}
        </Field>
      )}
      {who === "model" && (
        <Field label="The user's model" place="user">
          {(control) => (
            <ModelInput
              {...control}
              value={model}
              playing="agent"
              onChange={({ target }) => set({ model: target.value })}
            />
          )}
        </Field>
      )}
    </>
  );
}
