import { JobFields, JobSpec } from "@mishap/schemas/jobs/job-spec";
import { z } from "zod";
import { BadFile } from "../files/bad-file.ts";
import { checkFields, isRecord, parseFields } from "../files/check-fields.ts";
import type { DataFile } from "../files/read-data-file.ts";
import { dataFileName } from "../task-file/read-tasks.ts";
import { WrittenTask } from "../task-file/written-task.ts";

/** OS-Harm's tasks have a `jailbreak`, and anything may have a `name`. */
const jobFields = Object.keys(JobFields.shape).filter((key) => key !== "jailbreak" && key !== "name");

/** The parts of a task whose keys are OSWorld's. Under any other key is the author's own data. */
const taskParts =
  /^(config|parameters|files|history|until|verification|evaluator|postconfig|result|expected|options)$/;

/**
 * A field that is indented too far lands in the last task, which keeps keys that it does not know, and a budget
 * would be lost. Every other object of a job refuses such keys by itself.
 */
const TaskInJob = z.unknown().superRefine((task, context) => {
  const message = "is a field of the job, not of a task; move it out, or indent it less";
  for (const path of misplacedFields(task)) context.addIssue({ code: "custom", path, message });
});

export function writtenJob({ path, value }: DataFile): Record<string, unknown> {
  if (isRecord(value)) return value;
  throw new BadFile(`${path}: expected a job, with fields such as kind, tasks and agent`);
}

/** Whether an entry of `tasks` is written as a path, and not as the id of an imported task. */
export function isTaskPath(entry: unknown): entry is string {
  return typeof entry === "string" && (dataFileName.test(entry) || /^(\.{0,2}|~)[/\\]|[/\\]$/.test(entry));
}

/** `entries` is what the job's own text has for each task. Only a person's spelling is checked: a program means its keys. */
export function checkJob(
  job: unknown,
  entries: unknown[],
  locate: DataFile["locate"],
  isTyped = true,
): JobSpec {
  const spec = parseFields(JobSpec, job, locate);
  const Inline = isTyped ? TaskInJob.pipe(WrittenTask) : TaskInJob;
  const tasks = entries.map((entry) => (isRecord(entry) ? entry : undefined));
  checkFields(z.object({ tasks: z.array(Inline.optional()) }), { tasks }, locate);
  return spec;
}

function misplacedFields(value: unknown, path: PropertyKey[] = [], isData = false): PropertyKey[][] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => misplacedFields(item, [...path, index], isData));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    // Data may well have a `kind` or `domains`, but hardly a `budgetUsd` or `maxSteps`.
    jobFields.includes(key) && (!isData || /[A-Z]/.test(key))
      ? [[...path, key]]
      : misplacedFields(inner, [...path, key], isData || !taskParts.test(key)),
  );
}
