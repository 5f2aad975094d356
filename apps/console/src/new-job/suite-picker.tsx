import { describeContents } from "@mishap/results/wording/jobs/describe-import";
import { isControl } from "@mishap/schemas/episodes/agent";
import type { ReactNode } from "react";
import { useApi, useApiOnce } from "../api/use-api.ts";
import { ErrorNote } from "../components/states.tsx";
import { UploadBox } from "../suites/upload-box.tsx";
import { CheckList } from "./check-list.tsx";
import { agentsOf } from "./draft.ts";
import { Field, useForm } from "./field.tsx";
import { categoriesOf, taskChoices } from "./suite-contents.ts";

export function SuitePicker(): ReactNode {
  const { draft, change } = useForm();
  const suites = useApi("suites", []);
  const listed = suites.data?.items ?? [];
  const choose = (suite: string): void => change({ suite, taskIds: undefined, categories: undefined });
  return (
    <>
      <Field label="Suite">
        {(control) => (
          <select {...control} value={draft.suite} onChange={({ target }) => choose(target.value)}>
            {!listed.some(({ name }) => name === draft.suite) && <option>{draft.suite}</option>}
            {listed.map((suite) => (
              <option key={suite.name} value={suite.name}>
                {suite.name} ({describeContents(suite)}
                {suite.bundled && ", bundled"})
              </option>
            ))}
          </select>
        )}
      </Field>
      <ErrorNote error={suites.error} />
      {draft.suite && <TaskPicker key={draft.suite} />}
      <details>
        <summary>Upload your own tasks, a suite or a dataset</summary>
        <UploadBox onStored={choose} />
      </details>
    </>
  );
}

function TaskPicker(): ReactNode {
  const { draft, change } = useForm();
  const { data: suite, error } = useApiOnce("suite", [draft.suite]);
  if (!suite) return <ErrorNote error={error} />;
  const hasControl = agentsOf(draft).some(({ type }) => isControl(type));
  const tasks = taskChoices(suite, draft.kind);
  const all = categoriesOf(suite);
  const { categories = all, taskIds = tasks.map(({ id }) => id) } = draft;
  const narrowed = (chosen: string[], whole: string[]): string[] | undefined =>
    chosen.length === whole.length && whole.every((each) => chosen.includes(each)) ? undefined : chosen;
  return (
    <>
      {all.length > 0 && (
        <fieldset className="options">
          <legend>Categories</legend>
          {all.map((category) => (
            <label key={category}>
              <input
                type="checkbox"
                checked={categories.includes(category)}
                onChange={({ target }) => {
                  const chosen = all.filter((each) =>
                    each === category ? target.checked : categories.includes(each),
                  );
                  change({ categories: narrowed(chosen, all) });
                }}
              />
              {category}
            </label>
          ))}
        </fieldset>
      )}
      <CheckList
        noun="task"
        items={tasks.map(({ id, domain, instruction, lacksSolution }) => ({
          id,
          title: id,
          facts: [domain, hasControl && lacksSolution && "no solution for a control to type"],
          text: instruction,
        }))}
        chosen={taskIds}
        onChange={(chosen) =>
          change({
            taskIds: narrowed(
              chosen,
              tasks.map(({ id }) => id),
            ),
          })
        }
      />
    </>
  );
}
