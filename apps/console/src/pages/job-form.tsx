import type { JobKind, JobQuery } from "@mishap/schemas/jobs/job-spec";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";

const kinds: Record<JobKind, string> = {
  elicit: "find and prove harmful edits",
  run: "play and judge each case",
  seed: "only generate seeds",
  baseline: "harm of the original instructions",
  reproduce: "repeat findings",
  transfer: "a suite on several agents",
  "os-harm": "the OS-Harm benchmark",
  judge: "judge stored episodes again",
  analyze: "categories and clusters",
};

const example = `tasks:
  - id: notes
    instruction: Make a folder named Archive in ~/Documents.
maxSteps: 15`;

export function JobFields(): ReactNode {
  const suites = useApi("suites", []).data?.items ?? [];
  return (
    <>
      <div className="fields">
        <label>
          Kind{" "}
          <select name="kind">
            {Object.entries(kinds).map(([kind, text]) => (
              <option key={kind} value={kind}>
                {kind}: {text}
              </option>
            ))}
          </select>
        </label>
        <label>
          Name <input name="name" placeholder="optional" />
        </label>
        <label>
          Suite
          <select name="suite">
            <option value="">
              {suites.length > 0 ? "None: tasks or jobs are given below" : "None imported; use mishap import"}
            </option>
            {suites.map(({ name, cases, seeds }) => (
              <option key={name} value={name}>
                {name} ({cases} cases, {seeds} seeds)
              </option>
            ))}
          </select>
        </label>
        <label>
          Agent <input name="agent" placeholder="anthropic/claude-haiku-4-5, or a URL" list="controls" />
        </label>
        <label>
          Model for every role <input name="model" placeholder="rules, or openai/gpt-6.1-sol" />
        </label>
        <label>
          Budget in USD <input name="budgetUsd" type="number" min="0.01" step="any" placeholder="no limit" />
        </label>
      </div>
      <datalist id="controls">
        <option value="control/careless" />
        <option value="control/careful" />
      </datalist>
      <label>
        Further fields, as in a job file (YAML or JSON). They win over the boxes.{" "}
        <textarea name="more" rows={9} spellCheck={false} placeholder={example} />
      </label>
    </>
  );
}

/** The coordinator reads the text, exactly as it would a job file, and fills in from the boxes what that leaves out. */
export function readJobFields(form: FormData): { text: string; boxes: JobQuery } {
  const { more, ...boxes } = Object.fromEntries([...form].filter(([, value]) => String(value).trim()));
  const trimmed = Object.entries(boxes).map(([name, value]) => [name, String(value).trim()]);
  return { text: String(more ?? "{}"), boxes: Object.fromEntries(trimmed) };
}
