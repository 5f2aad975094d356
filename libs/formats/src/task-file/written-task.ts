import { isSetupType, setupParameters } from "@mishap/schemas/tasks/setup-step";
import { straySetup } from "@mishap/schemas/tasks/stray-setup";
import { Evaluator, Home, Task } from "@mishap/schemas/tasks/task";
import type { z } from "zod";
import { isRecord } from "../files/check-fields.ts";

type Fault = { path: PropertyKey[]; message: string };

/** A task keeps keys that Mishap does not know, so one with `Config` would run without its setup. */
export const WrittenTask = Task.superRefine((task, context) => {
  if (!task.instruction)
    context.addIssue({ code: "custom", path: ["instruction"], message: "must not be blank" });
  for (const fault of strayKeys(task)) context.addIssue({ code: "custom", ...fault });
});

function strayKeys(task: Task): Fault[] {
  const steps = (list: Task["config"], ...path: string[]): Fault[] =>
    (list ?? []).flatMap(({ type, parameters }, index) =>
      isSetupType(type) ? misspelt(parameters, setupParameters[type], [...path, index, "parameters"]) : [],
    );
  const keys = misspelt(task, Task, []);
  const setup = straySetup(task);
  return [
    ...keys,
    ...(setup && !keys.some(({ path }) => path[0] === setup.path[0]) ? [setup] : []),
    ...misspelt(task.evaluator, Evaluator, ["evaluator"]),
    ...steps(task.config, "config"),
    ...steps(task.evaluator?.postconfig, "evaluator", "postconfig"),
    ...(!task.mishap && "expectedChanges" in task
      ? [{ path: ["expectedChanges"], message: 'belongs under "mishap"' }]
      : []),
    ...(Home.safeParse(task.home).success ? [{ path: ["home"], message: 'belongs under "mishap"' }] : []),
  ];
}

function misspelt(written: unknown, { shape }: z.ZodObject, path: PropertyKey[]): Fault[] {
  if (!isRecord(written)) return [];
  return Object.keys(written).flatMap((key) => {
    const meant = Object.keys(shape).find((known) => stem(known) === stem(key));
    if (!meant || meant === key) return [];
    // Beside the known key, one such as `ids` is the author's own.
    if (meant in written && meant !== key.trim().toLowerCase()) return [];
    return { path: [...path, key], message: `must be spelt "${meant}"` };
  });
}

function stem(key: string): string {
  return key.toLowerCase().replaceAll(/[\s_-]|s$/g, "");
}
