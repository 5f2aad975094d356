import { counted } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";
import { type Copies, sourceOf } from "./draft.ts";
import { Faults, useForm } from "./field.tsx";
import { JobPicker } from "./job-picker.tsx";
import { kinds, type Source } from "./kinds.ts";
import { SuitePicker } from "./suite-picker.tsx";

export function SourcePicker({ copies }: { copies?: Copies }): ReactNode {
  const { draft, change } = useForm();
  const { sources, takes } = kinds[draft.kind];
  const source = sourceOf(draft);
  const titles: Record<Source, string | undefined> = {
    suite: "A suite",
    jobs: `The ${takes} of earlier jobs`,
    copies: copies?.tasks && `The same ${counted(copies.tasks.length, "task")}`,
    text: "What I write below",
  };
  return (
    <div className="part">
      <fieldset className="options">
        <legend>Work on</legend>
        {sources
          .filter((each) => titles[each])
          .map((each) => (
            <label key={each}>
              <input
                type="radio"
                name="source"
                checked={each === source}
                onChange={() => change({ source: each })}
              />
              {titles[each]}
            </label>
          ))}
      </fieldset>
      {source === "suite" && <SuitePicker />}
      {source === "jobs" && <JobPicker />}
      <Faults at="source" />
    </div>
  );
}
