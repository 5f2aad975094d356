import type { CommandResult } from "@mishap/guest/client/stock-replies";
import type { StepWatcher } from "@mishap/osworld/setup/setup-context";
import { excerpt } from "@mishap/runtime/excerpt";
import type { CheckedStep } from "@mishap/schemas/jobs/task-check";
import type { SetupStep } from "@mishap/schemas/tasks/setup-step";

const MAX_QUOTED = 4000;

export function quoted(text: string): string {
  return excerpt(text, MAX_QUOTED).toWellFormed();
}

/** Adds each step to a list as it begins. */
export class StepLog implements StepWatcher {
  readonly #steps: CheckedStep[];

  constructor(steps: CheckedStep[]) {
    this.#steps = steps;
  }

  began(step: string, { type, parameters }: SetupStep): void {
    const subject = quoted(subjectOf(parameters));
    this.#steps.push({ step, type, subject, status: "running", exitCode: null, output: "", error: "" });
  }

  ran({ returncode, output, error }: CommandResult, awaited = false): void {
    this.#update({
      exitCode: returncode,
      output: quoted(output),
      error: quoted(error),
      ...(awaited && { awaited }),
    });
  }

  refused(reason: string): void {
    this.#update({ error: quoted(reason) });
  }

  ended(status: "done" | "failed"): void {
    this.#update({ status });
  }

  #update(fields: Partial<CheckedStep>): void {
    const last = this.#steps.at(-1);
    if (last?.status === "running") Object.assign(last, fields);
  }
}

function subjectOf(parameters: SetupStep["parameters"]): string {
  const { command, files } = parameters;
  if (command) return typeof command === "string" ? command : JSON.stringify(command);
  return Array.isArray(files) ? files.map(({ path }) => path).join("\n") : JSON.stringify(parameters);
}
